# A whydx rule file. Change it in any text editor, then run `whydx check` on it.
#   findings  What is asked. Add `question:`, `unit:`, `range: [30, 45]`, or `cost: 20` for a dear test.
#   rules     `if` all conditions hold, `then` the diagnosis. `enabled: false` switches a rule off.
#             A condition is a value, [any, of, these], {not: value}, or above, at_least, below, at_most.
#             support = cases it is right on / all cases; confidence = the same / cases it matches.
#   After editing a rule, `whydx recount` refreshes its figures. Leave `counted` and `mined` as they are.
format: 1
name: Influenza (a six-case example)
description: A worked example of CBA on six patients published by Phạm Thanh Tuấn (2019). Six cases are far too few to say anything about influenza.
language: en
target: flu
method: first-match  # the first rule below that fires decides
default: no
default_confidence: 2/3

findings:
  temperature:
    question: What is the patient's temperature?
    values: [normal, mild fever, high fever]
  headache:
    question: Is there a headache?
    values: [none, ache, severe]
  chills:
    question: Are there chills?
    values: [none, slight chill, chills, shivering]
  muscle pain:
    question: Do the muscles hurt?
    values: [none, slightly painful, painful, very painful, on movement]
  dizziness:
    question: Does the patient feel dizzy?
    values: [yes, no]
  fatigue:
    question: Is the patient unusually tired?
    values: [yes, no]
  cough:
    question: Is there a cough?
    values: [yes, no]
  sore throat:
    question: Is the throat sore?
    values: [yes, no]
  runny nose:
    question: Is the nose running?
    values: [yes, no]
  blocked nose:
    question: Is the nose blocked?
    values: [yes, no]
  vomiting:
    question: Has the patient vomited?
    values: [yes, no]
  diarrhoea:
    question: Is there diarrhoea?
    values: [yes, no]

diagnoses:
  no:
    label: not flu
    cases: 2
    advice: Come back if it gets worse.
  yes:
    label: flu
    cases: 4

rules:
  - id: R1
    if:
      temperature: high fever
    then: yes
    support: 2/6
    confidence: 2/2
    counted: 77bca1
    mined: 77bca1

  - id: R2
    if:
      headache: severe
    then: yes
    support: 2/6
    confidence: 2/2
    counted: 6d71e8
    mined: 6d71e8

# Written by `whydx learn` and `whydx recount`, for answers that are unknown. No need to edit below.
learned: {method: cba, min-support: 0.3, min-confidence: 0.6, default: no}
fitted: 9e9e8f
softening: 1.6
