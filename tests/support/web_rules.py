"""Made-up rule files for testing pages and reports, and a server to try them on."""

import re
import subprocess
from contextlib import contextmanager

from running import COMMAND

from whydx.kb.rulefile.loader import BUNDLED

CLINIC = """\
format: 1
name: Made-up clinic
findings:
  temperature: {question: "How warm?", type: number, unit: °C, range: [30, 45]}
  stiff neck: {values: [yes, no]}
  cough: {values: [none, dry, wet], labels: {wet: with phlegm}}
diagnoses:
  flu: {advice: Stay in bed.}
  cold: {base: 0.5}
rules:
  - {id: hot, if: {temperature: {above: 38}}, then: flu, points: 2, support: 40/100, confidence: 40/50}
  - {id: dry, if: {cough: dry}, then: flu, points: 1, support: 10/100, confidence: 10/10}
  - {id: wet, if: {cough: wet}, then: cold, points: 1.75}
  - {id: neck, if: {stiff neck: yes}, alert: Seek emergency care.}
"""

PHLEGM = (
    CLINIC.replace(
        "diagnoses:", "  blood: {values: [yes, no], ask_if: {cough: wet}, otherwise: no}\ndiagnoses:"
    )
    + "  - {id: blood, if: {blood: yes}, alert: Coughing up blood.}\n"
)

SYMPTOMS = """\
format: 1
name: Made-up symptoms
opening: What is the trouble?
findings:
  fever: {values: [0, 1], synonyms: [feverish]}
  skin_rash: {values: [0, 1]}
  chest_pain: {values: [0, 1]}
  back_pain: {values: [0, 1], synonyms: [đau lưng]}
  cough: {values: [none, dry, wet]}
diagnoses:
  measles: {base: 0, advice: Stay at home.}
  strain: {base: 0}
  heart attack: {base: -4, flag_at: 20%, advice: Call an ambulance.}
rules:
  - {id: R1, if: {fever: 1, skin_rash: 1}, then: measles, points: 5}
  - {id: R2, if: {back_pain: 1}, then: strain, points: 2}
  - {id: R3, if: {chest_pain: 1}, then: heart attack, points: 4}
"""

MARKUP = '<script>alert("x")</script> | *a* [b](c) &amp;'
AWKWARD = f"""\
format: 1
name: '{MARKUP}'
description: '1. # not a list'
findings:
  '=1+1': {{question: '{MARKUP}?', help: '{MARKUP}', values: ['{MARKUP}', '?', '=2+2']}}
diagnoses:
  '{MARKUP}': {{advice: '=3+3'}}
  '@other': {{base: 0}}
rules:
  - {{id: '<i>', if: {{'=1+1': '{MARKUP}'}}, then: '{MARKUP}', points: 2, support: 4/9, confidence: 4/5}}
  - {{id: '=A1', if: {{'=1+1': '{MARKUP}'}}, alert: '{MARKUP}'}}
"""


def bundled(name):
    return (BUNDLED / f"{name}.yaml").read_text(encoding="utf-8")


@contextmanager
def serving(rule_file):
    """The address of `whydx serve` on a free loopback port, and its process."""
    command = [*COMMAND, "serve", str(rule_file), "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            found = re.search(r"http://\S+", server.stdout.readline())
            assert found, server.stderr.read()
            yield found[0], server
        finally:
            server.kill()
