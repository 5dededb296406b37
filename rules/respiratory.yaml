# An illustration of the rule language, written by a language model and reviewed by no clinician.
# The points are made up and nothing was counted on patients. Do not use it for care.
# `whydx init respiratory` makes a copy to edit.
format: 1
name: Cough, cold or flu (illustrative)
description: >-
  Made-up rules for an adult with a new cough, cold or sore throat.
  They show how whydx works, and are not medical advice.
target: diagnosis
method: points  # each rule that fires adds its points to its diagnosis

findings:
  breathing:
    question: Is the patient short of breath?
    synonyms: [short of breath, breathless]  # other words for it, for `consult --tell`
    values: [normal, effort, rest]
    labels: {normal: not short of breath, effort: short of breath on effort, rest: short of breath at rest}
  temperature:
    question: What is the body temperature?
    help: Give the highest reading of the last 24 hours.
    synonyms: [fever]
    type: number
    unit: °C
    range: [30, 45]
  stiff neck:
    question: Is the neck stiff?
    help: The chin cannot be brought down to the chest.
    values: [yes, no]
    ask_if: {fever: yes}  # not asked of a patient without fever
  cough:
    question: Is there a cough?
    values: [none, dry, wet]
    labels: {wet: with phlegm}
  blood in phlegm:
    question: Is there blood in the phlegm?
    synonyms: [coughing up blood]
    values: [yes, no]
    ask_if: {cough: wet}
    otherwise: no  # its value when it is not asked
  onset:
    question: How did the illness begin?
    help: Sudden means from well to ill within a few hours.
    values: [sudden, gradual]
  muscle aches:
    question: Do the muscles ache all over?
    synonyms: [body aches, aching all over]
    values: [yes, no]
  nose:
    question: How is the nose?
    values: [clear, runny, blocked]
  sore throat:
    question: Is the throat sore?
    values: [yes, no]
  coated tonsils:
    question: Is there pus or a white coating on the tonsils?
    values: [yes, no]
    ask_if: {sore throat: yes}
    otherwise: no
  flu test:
    label: rapid flu test
    question: What does a rapid flu test show?
    values: [positive, negative]
    cost: 20  # costly findings are asked last, or never
    ask_if: {fever: yes}
  x-ray:
    label: chest X-ray
    question: What does a chest X-ray show?
    values: [clear, shadow]
    labels: {shadow: a new shadow}
    cost: 50
    ask_if: {chest signs: yes}

  # These are concluded by rules, and never asked.
  fever: {values: [yes, no], derived: true, otherwise: no}
  flu-like illness: {values: [yes, no], derived: true, otherwise: no}
  chest signs: {values: [yes, no], derived: true, otherwise: no}

diagnoses:
  cold:
    label: common cold
    advice: Rest and drink enough. Come back if it gets worse, or lasts over ten days.
  flu:
    label: influenza
    advice: Rest at home, away from others. Seek care today if pregnant, over 65 or chronically ill.
  strep throat:
    advice: See a clinician, who can confirm it with a throat swab.
  pneumonia:
    advice: See a doctor today.
  other:
    label: none of these illnesses
    base: 0.5  # the result when no rule speaks for another
    advice: These rules know only four illnesses. See a clinician if the complaint goes on.

rules:
  # A chain: the temperature gives fever, and fever gives the other two derived findings.
  - id: fever
    if:
      temperature: {at_least: 38}
    then: {fever: yes}

  - id: flu-like
    if:
      fever: yes
      cough: [dry, wet]
      onset: sudden
    then: {flu-like illness: yes}

  - id: chest
    if:
      fever: yes
      cough: {not: none}
      breathing: [effort, rest]
    then: {chest signs: yes}

  # Alerts head the result whatever the diagnosis, and their questions are never skipped.
  - id: breathless
    if: {breathing: rest}
    alert: Short of breath at rest. Seek emergency care now.

  - id: neck
    if: {fever: yes, stiff neck: yes}
    alert: Fever with a stiff neck can be meningitis. Seek emergency care now.

  - id: blood
    if: {blood in phlegm: yes}
    alert: Coughing up blood. See a doctor today.

  # Each of these adds points to a diagnosis.
  - id: cold-nose
    if:
      nose: [runny, blocked]
    then: cold
    points: 2

  - id: cold-throat
    if:
      sore throat: yes
      coated tonsils: no
      fever: no
    then: cold
    points: 1

  - id: flu-picture
    if:
      flu-like illness: yes
    then: flu
    points: 3

  - id: flu-aches
    if:
      muscle aches: yes
      temperature: {above: 38.5}
    then: flu
    points: 1.5

  - id: flu-test
    if:
      flu test: positive
    then: flu
    points: 2.5
    note: A negative rapid test does not rule influenza out, so no rule uses one.

  - id: strep
    if:
      coated tonsils: yes
      fever: yes
      cough: none
    then: strep throat
    points: 4.2

  - id: pneumonia-signs
    if:
      chest signs: yes
    then: pneumonia
    points: 3.5

  - id: pneumonia-x-ray
    if:
      x-ray: shadow
    then: pneumonia
    points: 4

# Made-up cases, which `whydx check` tries. Answers that are left out are unknown.
examples:
  - name: a cold
    answers: {temperature: 37.1, breathing: normal, cough: dry, nose: runny, sore throat: yes, coated tonsils: no}
    expect: cold
    alerts: []

  - name: typical flu
    answers:
      temperature: 39.2
      breathing: normal
      cough: dry
      onset: sudden
      muscle aches: yes
      flu test: positive
    expect: flu
    status: settled

  - name: sore throat without a cough
    answers: {temperature: 38.4, cough: none, nose: clear, sore throat: yes, coated tonsils: yes}
    expect: strep throat

  - name: severe pneumonia
    answers: {temperature: 39, breathing: rest, cough: wet, blood in phlegm: yes, onset: gradual, x-ray: shadow}
    expect: pneumonia
    alerts: [breathless, blood]

  - name: fever and a stiff neck
    answers: {temperature: 38, stiff neck: yes}
    status: undecided
    alerts: [neck]

  - name: no symptoms
    answers: {temperature: 36.8, breathing: normal, cough: none, nose: clear, sore throat: no}
    expect: other
