"""Made-up rule files for testing pages and reports, and a server to try them on."""

import re
import subprocess
from contextlib import contextmanager

from running import COMMAND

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
