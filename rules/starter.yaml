# A whydx rule file to start from. Its content is made up: put your own in its place.
# Indent with spaces, never tabs. Whatever follows a # is a comment.
# After each change, `whydx check` on this file says what is wrong, and on which line.
format: 1
name: My rules
description: Made-up rules to start from. Not medical advice.
language: en       # of the fixed wording: en or vi
target: diagnosis  # the column of diagnoses in your tables of cases, for `whydx recount`
method: points     # each rule that fires adds its points to its diagnosis

# What can be asked. A finding has a list of values, or is a number.
findings:
  temperature:
    question: What is the body temperature?
    type: number
    unit: °C
    range: [30, 45]  # other answers are refused
  cough:
    question: Is there a cough?
    help: A wet cough brings up phlegm.
    values: [none, dry, wet]
  stiff neck:
    question: Is the neck stiff?
    values: [yes, no]
    ask_if: {fever: yes}  # asked only then
  rapid test:
    question: What does a rapid flu test show?
    values: [positive, negative]
    cost: 20  # costly findings are asked last, or never
  fever:
    values: [yes, no]
    derived: true  # concluded by a rule below, and never asked
    otherwise: no

# What the result can be.
diagnoses:
  flu:
    advice: Rest, and come back if it gets worse.
  cold: {}
  # One that must not be missed takes `flag_at: 5%`, once `whydx recount` has counted your cases.
  neither:
    base: 0.5  # starting points: this one wins when no rule fires

# A rule fires when all its conditions hold. A condition is one of:
#   cough: dry                   this value
#   cough: [dry, wet]            any of these
#   cough: {not: none}           any other
#   temperature: {above: 38.5}   also at_least, below and at_most; write 38.5, not 38,5
# `enabled: false` switches a rule off. `note:` and `source:` are shown with it.
rules:
  - id: fever
    if:
      temperature: {at_least: 38}
    then: {fever: yes}

  - id: neck
    if:
      fever: yes
      stiff neck: yes
    alert: Seek emergency care.  # heads the result, whatever the diagnosis

  - id: R1
    if:
      fever: yes
      cough: [dry, wet]
    then: flu
    points: 2

  - id: R2
    if:
      rapid test: positive
    then: flu
    decides: true  # in place of points: this is the verdict, whatever the other rules say

  - id: R3
    if:
      fever: no
      cough: {not: none}
    then: cold
    points: 2

  - id: R4
    if:
      fever: yes
      cough: none
    excludes: [cold]  # ruled out, whatever the points say

# Cases that the rules must get right. `whydx check` tries them.
examples:
  - name: flu with a stiff neck
    answers: {temperature: 39.2, cough: dry, stiff neck: yes, rapid test: positive}
    expect: flu
    alerts: [neck]

  - name: a cold
    answers: {temperature: 37, cough: wet}
    expect: cold

  - name: only a fever
    answers: {temperature: 38.5, cough: none, stiff neck: no, rapid test: negative}
    expect: neither
