"""Using a page as a person would, and finding what is wrong with how it looks."""

# Each visible text whose contrast is under WCAG's 4.5, and each control without a name.
FAULTS = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255)
    .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0) + 0.05;
  const behind = node => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour == "rgba(0, 0, 0, 0)" ? behind(node.parentElement) : colour;
  };
  const faint = [...document.querySelectorAll("body *")].filter(node => {
    const [a, b] = [light(getComputedStyle(node).color), light(behind(node))];
    return node.textContent.trim() && Math.max(a / b, b / a) < 4.5;
  });
  const nameless = [...document.querySelectorAll("input:not([type=hidden]), select, button, a")].filter(
    node => !(node.labels?.length || document.getElementById(node.getAttribute("aria-labelledby"))
      || node.matches("button, a") && node.textContent.trim()));
  const wide = document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : [];
  return [...faint, ...nameless].map(node => node.outerHTML).concat(wide);
}"""

# Each word that is set on more than one line.
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range(), broken = [];
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\\p{L}{2,}/gu)) {
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def control(page, name):
    named = {"name": name, "exact": True}
    return page.get_by_role("button", **named).or_(page.get_by_role("link", **named)).first


def press(page, name):
    """By the keyboard, which need not wait out the guard against double clicks."""
    with page.expect_navigation():
        control(page, name).press("Enter")


def know(page, answers):
    """Fill in Known findings, without sending them."""
    press(page, "Known findings")
    for label, answer in answers.items():
        field = page.get_by_label(label)
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=answer)
        else:
            field.fill(answer)


def download(page, name):
    """The file's name, and what it holds."""
    with page.expect_download() as started:
        control(page, name).press("Enter")
    return started.value.suggested_filename, started.value.path().read_bytes()
