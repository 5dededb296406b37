"""Telling findings from columns that only say who was seen, or when.

The cells decide, by how few cases share each value. The header, in English or Vietnamese, lowers the bar.
Headers and dates are matched without their accents.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from whydx.kb.tables.cells import SAMPLE, Codes
from whydx.kb.tables.numbers import Numbers
from whydx.kb.tables.people import is_a_name
from whydx.kb.text import bare, folded, tidy

IDENTIFIER = "an identifier"
DATE = "a date or time"
FREE_TEXT = "free text"
FEW_SHARE = "an identifier or free text: few cases share a value"
NAMES = "names of people or places, by the look of its many values; --category keeps it"
RECORD_NUMBERS = "record numbers, by the look of them; --number keeps it"
MIXED_UNITS = "numbers in several units; write them all in one"
MOST_VALUES = 1000

_PERSON = "(patient|pt|subject|participant|respondent|person|client)"
_WHO = f"({_PERSON}|case|record|file|chart|folder|card|visit|hospital|sample|encounter|admission|row)"
_PATIENT = "(bn|benh nhan|nguoi benh|ho so|hs|benh an|ba|y te|yt|the|bhyt)"
_PERSONAL = re.compile(
    rf"{_WHO}? ?(id|identifier)|{_WHO} ?(no|nr|num|number|code|name|#)|patient|pid|mrn|ssn|stt|so thu tu|#"
    r"|(.* )?(first|last|middle|given|family|maiden|fore|sur|user) ?names?( .*)?|name (first|last)"
    r"|(full )?name|(tele|mobile |cell )?phone( no| number)?|e ?mail|address|zip( code)?|post(al)? ?code"
    r"|(.* )?(latitude|longitude)|(seen|entered|examined|recorded|collected|created) by|next of kin"
    r"|((attending|treating) )?(doctor|physician|clinician|surgeon|nurse|interviewer|enumerator)( name)?"
    rf"|(ma|ma so|so|ten|ho ten|ho va ten) ?{_PATIENT}|ma so|ten|ho( va)? ?ten|dia chi"
    r"|(so )?(dien thoai|cccd|cmnd)|sdt|(so|ma) (phieu|kham|vao vien|nhap vien|luu tru)"
    r"|(ten )?(bac s[iy]|bs(?= )|dieu duong|nguoi (nha|nhap|than))( (dieu tri|kham|lieu))?"
)
_PATIENT_ID = re.compile(
    rf"({_PERSON}|(medical )?record|file|chart|folder) ?(id|identifier|no|nr|num|number|code|#)"
    rf"|(?!pt){_PERSON}|pid|mrn|hospital (no|number)|(ma|ma so|so) ?{_PATIENT}|benh nhan|bn"
)
_MAYBE_PATIENT = re.compile(
    rf"(case |study )?id|case( no| number)?|(full |{_PERSON} )?name|ma so"
    rf"|ho( va)? ?ten( {_PATIENT})?|ten {_PATIENT}"
)
_NOT_A_PATIENT = re.compile(
    r"\b(doctor|dr|physician|clinician|nurse|staff|provider|by|bac si|bs|hospital|clinic|site|ward"
    r"|bed|room|city|town|district|province|state|region|country|zip|post ?code|address|tinh|huyen|xa|khoa"
    r"|(first|last|middle|given|family|fore|sur) ?names?|cent(er|re)|icd|drug|visit|sample|stt)\b"
)
_SYMPTOMS = re.compile(
    r"\b(symptoms?|sx|complaints?|signs?|findings?|evidences?|trieu chung"
    r"|presenting \w+|dau hieu|bieu hien|ly do kham)\d*\b"
)
_ABOUT = re.compile(r"\b(severity|duration|onset|since|count|number of|days|score|date|grade|muc do|ngay)\b")
_CLINICAL = re.compile(
    r"\b(drugs?|medic\w+|icd\w*|diagnos\w+|disease|organism|procedure|thuoc|chan doan)\b"
    r"|\b(treatment|therapy|antibiotics?|comorbidit\w+|e[ck]g|stage|type|occupation|job|month)$"
    r"|^(dieu tri|khang sinh|benh (nen|kem theo)|giai doan|loai|nghe( nghiep)?|thang)$"
)
_LABELLING = re.compile(
    r"(.* )?(id|no|nr|code|name|key)|(ma|ten|id) .*|ma|number|index|serial|unnamed 0|benh nhan|bn|subject"
)
_MEASURED = re.compile(r"\b(age|years?|months?|weeks?|days?|score|count|tuoi|nam|thang|tuan|so ngay|diem)\b")
_AMOUNT = re.compile(
    r"copies|cyte|phil|platelet|weight|\b(load|[dr]na|plt|[rw]bc|cd4|tit(er|re)|level|cells|step|cost|fee|charge"
    r"|price|income|salary|amount|luong|cau|nang|phi|tien|thu nhap)s?\b(?! (no|num))|\b([mdu]?l|mm3|iu|g)$"
)
"""What may be counted in thousands, or a unit."""
_DATED = re.compile(r"\b(date|dob|timestamp|born|birthda(y|te))\b|^ngay\b")
_REMARKS = re.compile(r"(?!percussion)(.* )?(notes?|comments?|remarks?|ghi chu|nhan xet)( \d+)?")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_TIME = r"\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m|sa|ch)? ?(z|utc|[-+]\d\d:?\d\d)?"
_DAY = r"\d\d?(st|nd|rd|th)?"
_DATE = re.compile(
    r"([a-z]{3,9},? )?((19|20)\d\d[-/.]\d\d?([-/.]\d\d?)?|\d\d?[-/.] ?\d\d?[-/.] ?(\d\d){1,2}"
    rf"|\d\d?/(19|20)\d\d|{_DAY}[- ]?{_MONTH}\.?([-, ]*\d{{2,4}})?|{_MONTH}\.?[- ]{_DAY}(,? ?\d{{2,4}})?"
    rf"|(ngay )?\d\d? (thang|thg) \d\d?,? (nam )?\d{{4}})(,?[ t]{_TIME})?|([01]\d|2[0-3]):[0-5]\d(:\d\d)?"
)
_SERIAL = re.compile(r"(\D*)\d{3}[-\d/. ]*")


@lru_cache(maxsize=1 << 14)
def header_words(header: str) -> str:
    """`PatientID` and `patient_id` as `patient id`, and `Mã_BN` as `ma bn`."""
    return bare(re.sub(r"(?<=[a-z])(?=[A-Z])|[^\w#]|_", " ", tidy(header)))


def is_personal(header: str) -> bool:
    return folded(header) == "họ" or bool(_PERSONAL.fullmatch(header_words(header)))  # `ho` is a cough


def is_remarks(header: str) -> bool:
    return bool(_REMARKS.fullmatch(header_words(header)))


def names_symptoms(header: str) -> bool:
    words = header_words(header)
    return bool(_SYMPTOMS.search(words)) and not _ABOUT.search(words)


def names_patients(header: str) -> int:
    """How surely a header says whose each row is: 2 for `Patient no`, 1 for `ID` or `Name`, or else 0."""
    words = header_words(header)
    return 2 if _PATIENT_ID.fullmatch(words) else 1 if _MAYBE_PATIENT.fullmatch(words) else 0


def is_labelling(header: str) -> bool:
    return bool(_LABELLING.fullmatch(header_words(header)))


def is_measured(header: str) -> bool:
    return bool(_MEASURED.search(header_words(header)))


def could_be_patients(header: str) -> bool:
    return not (_NOT_A_PATIENT.search(header_words(header)) or is_measured(header))


def mostly_full_names(texts: Sequence[str]) -> bool:
    sample = [re.split("[ ,_]+", text) for text in texts[:SAMPLE]]
    return sum(len(words) > 1 and all(map(_capitalised, words)) for words in sample) > 0.8 * len(sample)


def _capitalised(word: str) -> bool:
    return word[:1].isupper() and not re.search(r"\d|^[IVX]+$", word)


def mostly_dates(texts: Sequence[str]) -> bool:
    sample = texts[:SAMPLE]
    return 2 * sum(len(text) < 50 and bool(_DATE.fullmatch(bare(text))) for text in sample) > len(sample)


def _named_identifier(header: str, distinct: int, known: int) -> bool:
    if is_personal(header):
        return distinct > 2 or known <= 5 * distinct
    scattered = distinct == known > 2 or (distinct >= 10 and known <= 6 * distinct)
    return scattered and is_labelling(header)


def why_not_text(header: str, values: Sequence[str], known: int) -> str:
    """Why a column with these values, in `known` cells, is no finding; empty if it is one."""
    distinct, sample = len(values), values[:SAMPLE]
    repeats = known / distinct
    words = [value.split() for value in sample]
    wordy = sum(map(len, words)) >= 5 * len(sample)
    if mostly_dates(values):
        return DATE
    if _named_identifier(header, distinct, known) or all("@" in value[1:-1] for value in sample):
        return IDENTIFIER
    if (repeats < 2 and wordy and distinct > 2) or (is_remarks(header) and distinct > 1):
        return FREE_TEXT
    serials = {serial and serial[1] for serial in map(_SERIAL.fullmatch, sample)}
    numbered = len(serials) == 1 and None not in serials and len(set(map(len, sample))) <= 2
    if numbered and (repeats == 1 < distinct / 2 or (distinct >= 8 and repeats <= 12)):
        return IDENTIFIER
    if distinct >= 5 and repeats == 1 and mostly_full_names(values):
        return IDENTIFIER
    if (distinct >= 8 and repeats < 1.2) or (distinct >= 20 and repeats <= 3) or distinct > MOST_VALUES:
        return FREE_TEXT if wordy else FEW_SHARE
    return ""


def why_too_many(header: str, values: Sequence[str], codes: Codes, labels: Codes) -> str:
    """Why a column tells people apart, however many rows each has; empty if it does not.

    A real category has a few common values, while people are many and about equally common. So the measure
    is the perplexity, exp(entropy): the number of equally common values that would be as varied. More are
    allowed where they do not look like names, or say something of the diagnosis.
    """
    sample, labels, codes = values[:SAMPLE], labels[codes >= 0], codes[codes >= 0]
    named = np.flatnonzero([is_a_name(value) for value in sample])
    if len(named) > max(len(sample) / 4, 1) and np.isin(codes[codes < SAMPLE], named).mean() > 1 / 4:
        return IDENTIFIER
    clinical = _CLINICAL.search(header_words(header)) or sum(map(_is_sided, sample)) > len(sample) / 4
    if len(values) < 5 or names_symptoms(header) or clinical:
        return ""
    shares = np.bincount(codes) / len(codes)
    perplexity = np.exp(-np.sum(shares * np.log(shares, where=shares > 0, out=np.zeros(len(shares)))))
    full_names = mostly_full_names(sample) or _all_pairs_of_words(sample)
    form, *other_forms = {re.sub(r"\d+", "0", value) for value in sample}
    numbered = not other_forms and not re.match("0.", form) and could_be_patients(header)  # not 12/8
    name_like = sum(len(v) > 2 and all(map(_capitalised, v.split())) for v in sample) > 0.8 * len(sample)
    most = 4.5 if full_names else 7.5 if name_like else 11
    if perplexity > most and _tells_diagnosis(codes, labels) and not _one_diagnosis_each(codes, labels):
        most = max(7.5 if full_names else 20, 1.5 * len(np.unique(labels)))
    return "" if perplexity <= most else IDENTIFIER if (full_names and len(values) > 7) or numbered else NAMES


def _is_sided(value: str) -> bool:
    return bool(re.search(r"^(left|right|upper|lower|bilateral) | (trai|phai)$", bare(value)))


def _all_pairs_of_words(values: Sequence[str]) -> bool:
    """As names are in any case of letter. A category has single words too, or words that recur: left arm."""
    words = [re.split("[ ._]", folded(value)) for value in values]
    paired = all(len(pair) == 2 and all(word.isascii() and word.isalpha() for word in pair) for pair in words)
    return paired and len(values) >= 8 and len({word for pair in words for word in pair}) > 1.5 * len(values)


def _one_diagnosis_each(codes: Codes, labels: Codes) -> bool:
    """As a patient's visits have, with several patients to a diagnosis. Findings are seldom so sure."""
    values, diagnoses = len(np.unique(codes)), len(np.unique(labels))
    return 1 < diagnoses < values / 2 and np.unique([codes, labels], axis=1).shape[1] == values


def _tells_diagnosis(codes: Codes, labels: Codes) -> bool:
    """Whether Pearson's chi-squared is far above chance. With no diagnoses to tell, it is taken to be."""
    if labels.min() == labels.max():
        return True
    observed = pd.crosstab(codes, labels).to_numpy()
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / len(codes)
    freedom = (observed.shape[0] - 1) * (observed.shape[1] - 1)
    return bool(np.sum((observed - expected) ** 2 / expected) > freedom + 3 * np.sqrt(2 * freedom))


def _order_tells_diagnosis(numbers: Numbers, labels: Codes) -> bool:
    """Whether neighbouring numbers have one diagnosis far more often than chance, as with a threshold."""
    neighbours = labels[np.unique(numbers, return_index=True)[1]]
    chance = np.sum((np.bincount(neighbours + 1) / len(neighbours)) ** 2)
    error = np.sqrt(chance * (1 - chance) / len(neighbours))
    return bool(np.mean(neighbours[1:] == neighbours[:-1]) > chance + 2.5 * error)


def why_not_numbers(header: str, known: Numbers, labels: Codes) -> str:
    """Why a column with these numbers, in the table's order, is no finding; empty if it is one."""
    low, high, words = known.min(), known.max(), header_words(header)
    if _DATED.search(words) and low >= 10_000:
        return DATE
    if low < 0 or (known != np.floor(known)).any():
        return IDENTIFIER if is_personal(header) else ""
    values, counts = np.unique(known, return_counts=True)
    distinct, repeats = len(values), len(known) / len(values)
    if _named_identifier(header, distinct, len(known)):
        return IDENTIFIER
    if is_measured(header) or (repeats > 12 and low < 1e8):
        return ""
    if distinct >= 15 and repeats < 1.1 and re.fullmatch(rf"{_WHO}|.* num(ber)?", words):
        return IDENTIFIER
    dense = distinct >= 0.9 * (high - low + 1)
    counting = dense and (np.diff(known) >= 0).all() and distinct >= (10 if repeats == 1 else 15)
    if counting and (repeats == 1 or low == 1):
        return IDENTIFIER
    if distinct >= 15 and high < 10_000 and _order_tells_diagnosis(known, labels):
        return ""
    # Measurements are sparse at their extremes. Numbers that are handed out fill their range evenly.
    if dense and distinct >= 15 and (repeats == 1 or low > 2100 or low in (101, 1001)):
        return IDENTIFIER
    # And two people share a measurement by chance far more often than they share a number.
    span = high - low + 1
    by_chance = len(known) + span * np.expm1(-len(known) / span)
    evenly = dense and counts.var() < 0.1 * repeats
    if distinct >= 15 and (evenly or by_chance > max(10, 4 * (len(known) - distinct))):
        return IDENTIFIER
    unrounded = (distinct >= 5 or low >= 1e8) and np.mean(values % 10 == 0) <= 0.5
    # A count in the millions has seven digits too, but never comes out exactly the same twice.
    fewest_digits = 7 if repeats > 1.1 else 9
    serial = len(f"{low:.0f}") == len(f"{high:.0f}") >= fewest_digits or (low >= 10_000 and high < 1.05 * low)
    if not unrounded or _AMOUNT.search(words):
        return ""
    if serial:
        return IDENTIFIER
    return RECORD_NUMBERS if high >= 2100 and distinct >= 15 and _handed_out(known, labels) else ""


def _handed_out(numbers: Numbers, labels: Codes) -> bool:
    """Whether numbers rise down the table, or are spread evenly and say nothing of the diagnosis.

    Even numbers span 3.5 standard deviations, and 50 or more from a bell curve hardly ever span under 3.8.
    Fewer cannot be told apart. A skewed measurement fails the Kolmogorov-Smirnov test at 1%.
    """
    if (np.diff(numbers) > 0).all():
        return True
    if len(numbers) < 50 or np.ptp(numbers) > 3.8 * numbers.std():
        return False
    shares = np.sort(numbers - numbers.min()) / np.ptp(numbers)
    if np.abs(shares - np.linspace(0, 1, len(shares))).max() > 1.63 / np.sqrt(len(shares)):
        return False
    quarters = np.searchsorted(np.quantile(numbers, [0.25, 0.5, 0.75]), numbers).astype(np.int32)
    return not _tells_diagnosis(quarters, labels)
