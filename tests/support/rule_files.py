"""Made-up rule files and tables for the tests of editing."""

import random
import re

import yaml

HEAD = """\
format: 1
target: illness
method: {method}
findings:
  temperature: {{type: number, range: [30, 45]}}
  cough: {{values: [none, dry, wet]}}
  rash: {{values: [yes, no]}}
  fever: {{values: [yes, no], derived: true, otherwise: no}}
diagnoses: [flu, cold]
rules:
  - {{id: hot, if: {{temperature: {{at_least: 38}}}}, then: {{fever: yes}}}}
"""
FIRST_LINE = HEAD.count("\n") + 1


def rule_file(*rules, method="points", tail=""):
    """Each rule is `conditions -> diagnosis` or a whole mapping. They are A, B, ..., from FIRST_LINE on."""
    lines = []
    for place, rule in enumerate(rules):
        conditions, arrow, then = rule.partition(" -> ")
        points = ", points: 2" * (method == "points")
        written = f"{{id: {chr(65 + place)}, if: {{{conditions}}}, then: {then}{points}}}" if arrow else rule
        lines.append(f"  - {written}\n")
    return HEAD.format(method=method) + "".join(lines) + tail


def clinic(path, cases=200, seed=0, newer=False):
    """A newer table has one more column, value and diagnosis."""
    draw = random.Random(seed)
    kinds = {"flu": (39.0, "dry", 0.1), "cold": (37.3, "wet", 0.1), "measles": (38.6, "none", 0.9)}
    kinds |= {"croup": (37.8, "barking", 0.1)} if newer else {}
    rows = ["temperature,cough,rash,aches,illness" + ",stridor" * newer]
    for _ in range(cases):
        illness = draw.choice(list(kinds))
        heat, cough, rash = kinds[illness]
        cells = [
            f"{draw.gauss(heat, 0.6):.1f}",
            cough if draw.random() < 0.7 else draw.choice(["none", "dry", "wet"]),
            "yes" if draw.random() < rash else "no",
            draw.choice(["yes", "yes", "yes" if illness == "flu" else "no", "no", ""]),
            illness,
        ]
        rows.append(",".join(cells + ["yes" if illness == "croup" else "no"] * newer))
    path.write_text("\n".join(rows) + "\n")
    return path


class _Dumper(yaml.SafeDumper):
    indented = False

    def increase_indent(self, flow=False, indentless=False):
        return super().increase_indent(flow, indentless and not self.indented)


def restyled(text, seed):
    """The same file as PyYAML writes it in a random style, with aliases and numbered comments."""
    draw, seen = random.Random(seed), {}
    flow = draw.choice([0, 0, 0.3, 0.3, 0.8])

    def restyle(node, top=False):
        if isinstance(node, yaml.ScalarNode):
            node.style = draw.choice([None, None, None, "'", '"'])
            node.tag = _Dumper(None).resolve(yaml.ScalarNode, node.value, (node.style is None, False))
            key = node.value
        elif isinstance(node, yaml.MappingNode):
            node.value = [(name, restyle(value)) for name, value in node.value]
            if len(node.value) and (top or node.value[0][0].value == "id") and draw.random() < 0.3:
                draw.shuffle(node.value)
            key = tuple((name.value, id(value)) for name, value in node.value) or "{}"
        else:
            node.value = list(map(restyle, node.value))
            key = tuple(map(id, node.value))
        node.flow_style = draw.random() < (flow / 4 if top else flow)
        return seen.setdefault(key, node) if seed % 3 == 0 else node

    dumper = type("Dumper", (_Dumper,), {"indented": draw.random() < 0.5})
    options = {"indent": draw.choice([2, 4]), "width": draw.choice([60, 10**6]), "allow_unicode": True}
    text = yaml.serialize(restyle(yaml.compose(text), top=True), None, dumper, **options)
    marks = [(t.start_mark.line, t.end_mark.line) for t in yaml.scan(text) if isinstance(t, yaml.ScalarToken)]
    inside = {line for first, last in marks for line in range(first, last)}
    lines = text.splitlines()
    for n in (n for n in range(len(lines)) if n not in inside):
        lines[n] += f"  # beside {n}, ố: [" * (draw.random() < 0.3)
        lines[n] += f"\n{' ' * draw.choice([0, 2, 6])}# under {n}, {{" * (draw.random() < 0.2)
    return ("\n".join(lines) + draw.choice(["", "\n"])).replace("\n", draw.choice(["\n", "\r\n"]))


def comments(text):
    return re.findall(r"# (?:beside|under) [^\r\n]*", text)
