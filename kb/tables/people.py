"""Text that speaks of a person, even where no capital shows it."""

import re

from whydx.kb.text import folded

GIVEN_NAMES = frozenset(
    """
    aaron abdul abigail adam ahmed aisha alan albert alex alexander ali alice alicia amanda amina amy andrea
    andrew angela ann anna anne anthony antonio arthur ashley barbara benjamin betty beverly bob boris brandon
    brenda brian bruce carl carla carlos carmen carol caroline catherine charles charlie charlotte chen chloe
    chris christina christine christopher claire clara cynthia daniel danielle dave david deborah debra denise
    dennis diana diane diego dmitri donald donna dorothy douglas dylan edward elena elizabeth ella emily emma
    eric erin ethan eva evelyn fatima fiona frances fred gabriel gary george gerald gloria grace greg gregory
    hana hannah hans harold harry hassan heather helen henry hugo ian ibrahim isabel isabella ivan jack jacob
    jamal james jane janet janice jason jean jeffrey jennifer jeremy jerry jesse jessica jill jim joan joe
    john jonathan jorge jose joseph joshua joyce juan judith judy julia julie justin karen kate katherine
    kathleen keith kelly kenneth kevin kim kimberly kyle larry laura lauren lawrence leo liam lily linda lisa
    lucas lucy luis luke margaret maria marilyn martha martin mary matthew megan mei melissa mia michael
    michelle miguel mike mohamed mohammed mona muhammad nancy natalie nathan nicholas nicole nina noah olga
    oliver olivia omar oscar pamela patricia patrick paul paula pedro peter philip priya rachel rahul raj
    ralph raymond rebecca richard rita robert roger ronald rosa roy ruth ryan sam samantha samuel sandra sara
    sarah scott sean sharon shirley simon sofia sophia sophie stephanie stephen steve steven susan tara teresa
    terry thomas tim timothy tina tom tyler victor victoria vincent walter wayne wei wendy william yusuf
    zachary zoe
    """.split()  # noqa: SIM905
)
"""Common ones that are seldom anything else. A rarer name has to be told by how few patients share it."""

_VIETNAMESE_NAME = re.compile(
    folded(
        "(nguyễn|nguyen|trần|tran|lê|le|phạm|pham|huỳnh|huynh|hoàng|hoang|phan|vũ|võ|đặng|bùi|bui|đỗ|ngô|hồ"
        "|dương|lý|đinh|mai|trịnh|đoàn|trương)(?! (tính|đản|do|dương|dich|khi|tuong))"
    )
    + r"( \w+){2,3}"
    + folded("|hùng|tuấn|dũng|thảo|hương|linh|hạnh|huy|hiếu|khánh|quỳnh|nga|oanh|yến|sơn|hải|phương|trang")
)
_MIDDLE_NAME = re.compile(r"[A-ZĐ]\w+ (V[ăa]n|V[ĂA]N|Th[ịi]|TH[ỊI]) [A-ZĐÁÂ]\w*( \w+)?")
_EPONYM = re.compile(
    r"\b(disease|syndrome|sign|test|palsy|fever|tumou?r|angina|sequence|dance|lineage|criteria)\b"
)
_SOMEONE = re.compile(
    r"\b(wife|husband|girlfriend|boyfriend|mrs|vợ|chồng|cháu|con (ông|bà|anh|chị)|nguyễn"
    r"|(trần|lê|phạm|hoàng|huỳnh|phan|vũ|võ|đặng|bùi|đỗ|ngô|hồ) (văn|thị))\b|(^|[(;,:-] ?|per )mr\.? \w{3}"
)


def is_a_name(text: str) -> bool:
    """
    >>> [is_a_name(text) for text in ("mary okafor", "lê văn tám", "Charles Bonnet syndrome", "dry cough")]
    [True, True, False, False]
    """
    if _MIDDLE_NAME.fullmatch(text):
        return True
    text = folded(text)
    named = not GIVEN_NAMES.isdisjoint(re.findall(r"[^\W\d_]+", text)) and not _EPONYM.search(text)
    return named or bool(_VIETNAMESE_NAME.fullmatch(text))


def speaks_of_someone(text: str) -> bool:
    return is_a_name(text) or bool(_SOMEONE.search(folded(text)))
