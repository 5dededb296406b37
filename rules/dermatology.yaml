# A whydx rule file. Change it in any text editor, then run `whydx check` on it.
#   findings  What is asked. Add `question:`, `unit:`, `range: [30, 45]`, or `cost: 20` for a dear test.
#   rules     `if` all conditions hold, `then` the diagnosis. `enabled: false` switches a rule off.
#             A condition is a value, [any, of, these], {not: value}, or above, at_least, below, at_most.
#             support = cases it is right on / all cases; confidence = the same / cases it matches.
#   After editing a rule, `whydx recount` refreshes its figures. Leave `counted` and `mined` as they are.
format: 1
name: Red, scaly skin diseases
description: Six erythemato-squamous diseases, learned from 358 cases of the UCI Dermatology table (Nilsel Ilter and H. Altay Guvenir). The wording of the questions is illustrative. Not validated for clinical use.
language: en
target: disease
needs_a_sign: true
method: points  # each rule that fires adds its points to its diagnosis

findings:
  erythema:
    question: How red is the affected skin?
    help: Erythema.
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
  scaling:
    question: How much do the lesions scale?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
  definite borders:
    question: How sharply defined are the borders of the lesions?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
  itching:
    question: How much does it itch?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
  koebner phenomenon:
    question: Do new lesions appear where the skin was scratched or injured?
    help: The Koebner phenomenon.
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
  polygonal papules:
    question: Are there flat-topped, many-sided papules?
    help: Polygonal papules.
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
  follicular papules:
    question: Are there papules around hair follicles?
    help: Follicular papules.
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
  oral mucosal involvement:
    question: Is the lining of the mouth affected?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
  knee and elbow involvement:
    question: Are the knees and elbows affected?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
  scalp involvement:
    question: Is the scalp affected?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
  family history:
    question: Has anyone in the family had one of these skin diseases?
    values: [no, yes]
  melanin incontinence:
    question: Does the biopsy show melanin incontinence?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  eosinophils in the infiltrate:
    question: Does the biopsy show eosinophils in the infiltrate?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  pnl infiltrate:
    question: Does the biopsy show an infiltrate of neutrophils (PNL)?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  fibrosis of the papillary dermis:
    question: Does the biopsy show fibrosis of the papillary dermis?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  exocytosis:
    question: Does the biopsy show exocytosis?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  acanthosis:
    question: Does the biopsy show acanthosis?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  hyperkeratosis:
    question: Does the biopsy show hyperkeratosis?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  parakeratosis:
    question: Does the biopsy show parakeratosis?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  clubbing of the rete ridges:
    question: Does the biopsy show clubbing of the rete ridges?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  elongation of the rete ridges:
    question: Does the biopsy show elongation of the rete ridges?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  thinning of the suprapapillary epidermis:
    question: Does the biopsy show thinning of the suprapapillary epidermis?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  spongiform pustule:
    question: Does the biopsy show spongiform pustules?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  munro microabscess:
    question: Does the biopsy show Munro microabscesses?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  focal hypergranulosis:
    question: Does the biopsy show focal hypergranulosis?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  disappearance of the granular layer:
    question: Does the biopsy show loss of the granular layer?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  vacuolisation and damage of basal layer:
    question: Does the biopsy show vacuolisation and damage of the basal layer?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  spongiosis:
    question: Does the biopsy show spongiosis?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  saw tooth appearance of retes:
    question: Does the biopsy show saw-toothed rete ridges?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  follicular horn plug:
    question: Does the biopsy show horn plugs in the follicles?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  perifollicular parakeratosis:
    question: Does the biopsy show parakeratosis around the follicles?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  inflammatory mononuclear infiltrate:
    question: Does the biopsy show an inflammatory mononuclear infiltrate?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  band like infiltrate:
    question: Does the biopsy show a band-like infiltrate?
    type: number
    values: [0, 1, 2, 3]
    labels: {0: absent, 1: slight, 2: moderate, 3: marked}
    cost: 20
  age:
    question: How old is the patient?
    type: number
    unit: years
    range: [0, 120]

diagnoses:
  chronic dermatitis:
    cases: 48
    base: 0.4
  lichen planus:
    cases: 71
    base: 0.5
  pityriasis rosea:
    cases: 48
    base: 0.2
  pityriasis rubra pilaris:
    cases: 20
    base: -0.6
  psoriasis:
    cases: 111
    base: 1
  seborrheic dermatitis:
    cases: 60
    base: 0.5

rules:
  - id: R1
    if:
      fibrosis of the papillary dermis: {at_least: 1}
    then: chronic dermatitis
    points: 3.7
    support: 48/358
    confidence: 48/50
    counted: 805809
    mined: 805809/3.7

  - id: R2
    if:
      itching: {at_least: 1}
      follicular papules: {at_least: 1}
    then: chronic dermatitis
    points: 1.8
    support: 9/358
    confidence: 9/21
    counted: 083720
    mined: 083720/1.8

  - id: R3
    if:
      elongation of the rete ridges: {at_least: 1}
    then: chronic dermatitis
    points: 1
    support: 43/358
    confidence: 43/163
    counted: b0e425
    mined: b0e425/1

  - id: R4
    if:
      itching: {at_most: 0}
    then: chronic dermatitis
    points: -1
    support: 8/358
    confidence: 8/116
    counted: 0be7d8
    mined: 0be7d8/-1

  - id: R5
    if:
      scaling: {at_least: 2}
    then: chronic dermatitis
    points: -1.2
    support: 12/358
    confidence: 12/245
    counted: 7020d4
    mined: 7020d4/-1.2

  - id: R6
    if:
      knee and elbow involvement: {at_least: 1}
    then: chronic dermatitis
    points: -1.2
    support: 1/358
    confidence: 1/113
    counted: 665719
    mined: 665719/-1.2

  - id: R7
    if:
      fibrosis of the papillary dermis: {at_most: 0}
    then: chronic dermatitis
    points: -2.5
    support: 0/358
    confidence: 0/308
    counted: 9ea32f
    mined: 9ea32f/-2.5

  - id: R8
    if:
      koebner phenomenon: {at_least: 1}
    then: chronic dermatitis
    points: -2.7
    support: 0/358
    confidence: 0/140
    counted: a46dce
    mined: a46dce/-2.7

  - id: R9
    if:
      polygonal papules: {at_least: 1}
    then: lichen planus
    points: 4.4
    support: 68/358
    confidence: 68/68
    counted: 616a61
    mined: 616a61/4.4

  - id: R10
    if:
      oral mucosal involvement: {at_least: 1}
    then: lichen planus
    points: 2.7
    support: 66/358
    confidence: 66/66
    counted: 57fa3b
    mined: 57fa3b/2.7

  - id: R11
    if:
      focal hypergranulosis: {at_least: 1}
    then: lichen planus
    points: 2.3
    support: 69/358
    confidence: 69/70
    counted: 81099e
    mined: 81099e/2.3

  - id: R12
    if:
      definite borders: {at_most: 1}
    then: lichen planus
    points: -0.9
    support: 11/358
    confidence: 11/145
    counted: 5e86a4
    mined: 5e86a4/-0.9

  - id: R13
    if:
      polygonal papules: {at_most: 0}
    then: lichen planus
    points: -1.9
    support: 3/358
    confidence: 3/290
    counted: e8659e
    mined: e8659e/-1.9

  - id: R14
    if:
      oral mucosal involvement: {at_most: 0}
    then: lichen planus
    points: -2
    support: 5/358
    confidence: 5/292
    counted: 1248ad
    mined: 1248ad/-2

  - id: R15
    if:
      disappearance of the granular layer: 1
    then: pityriasis rosea
    points: 2.1
    support: 17/358
    confidence: 17/30
    counted: f786a7
    mined: f786a7/2.1

  - id: R16
    if:
      spongiosis: {at_least: 1}
    then: pityriasis rosea
    points: 1.4
    support: 47/358
    confidence: 47/163
    counted: d33518
    mined: d33518/1.4

  - id: R17
    if:
      koebner phenomenon: {at_least: 1}
    then: pityriasis rosea
    points: 0.7
    support: 39/358
    confidence: 39/140
    counted: 3076a7
    mined: 3076a7/0.7

  - id: R18
    if:
      koebner phenomenon: {at_least: 1}
      spongiosis: {at_least: 1}
    then: pityriasis rosea
    points: 0.3
    support: 38/358
    confidence: 38/64
    counted: 84e674
    mined: 84e674/0.3

  - id: R19
    if:
      itching: {at_most: 0}
      koebner phenomenon: {at_least: 2}
      exocytosis: {at_least: 1}
    then: pityriasis rosea
    points: 0.3
    support: 7/358
    confidence: 7/7
    counted: 1bf648
    mined: 1bf648/0.3

  - id: R20
    if:
      knee and elbow involvement: {at_least: 1}
    then: pityriasis rosea
    points: -1.1
    support: 0/358
    confidence: 0/113
    counted: 4cc707
    mined: 4cc707/-1.1

  - id: R21
    if:
      koebner phenomenon: {at_most: 0}
    then: pityriasis rosea
    points: -1.4
    support: 9/358
    confidence: 9/218
    counted: d95ecf
    mined: d95ecf/-1.4

  - id: R22
    if:
      itching: {at_least: 2}
    then: pityriasis rosea
    points: -1.4
    support: 6/358
    confidence: 6/170
    counted: f7ca51
    mined: f7ca51/-1.4

  - id: R23
    if:
      scalp involvement: {at_least: 1}
    then: pityriasis rosea
    points: -1.4
    support: 0/358
    confidence: 0/102
    counted: 3e0453
    mined: 3e0453/-1.4

  - id: R24
    if:
      scaling: {at_least: 3}
    then: pityriasis rosea
    points: -1.5
    support: 0/358
    confidence: 0/52
    counted: 072866
    mined: 072866/-1.5

  - id: R25
    if:
      elongation of the rete ridges: {at_least: 1}
    then: pityriasis rosea
    points: -1.6
    support: 0/358
    confidence: 0/163
    counted: facb3e
    mined: facb3e/-1.6

  - id: R26
    if:
      follicular horn plug: {at_least: 1}
    then: pityriasis rubra pilaris
    points: 2.6
    support: 19/358
    confidence: 19/22
    counted: 593e03
    mined: 593e03/2.6

  - id: R27
    if:
      follicular papules: {at_least: 2}
    then: pityriasis rubra pilaris
    points: 2.4
    support: 18/358
    confidence: 18/22
    counted: 179190
    mined: 179190/2.4

  - id: R28
    if:
      follicular papules: {at_least: 1}
    then: pityriasis rubra pilaris
    points: 1.9
    support: 20/358
    confidence: 20/33
    counted: a682f4
    mined: a682f4/1.9

  - id: R29
    if:
      knee and elbow involvement: {at_least: 1}
    then: pityriasis rubra pilaris
    points: 1.8
    support: 19/358
    confidence: 19/113
    counted: 6ab3f0
    mined: 6ab3f0/1.8

  - id: R30
    if:
      age: {at_least: 17}
    then: pityriasis rubra pilaris
    points: -1.2
    support: 1/358
    confidence: 1/325
    counted: 538c68
    mined: 538c68/-1.2

  - id: R31
    if:
      knee and elbow involvement: {at_most: 0}
    then: pityriasis rubra pilaris
    points: -1.6
    support: 1/358
    confidence: 1/245
    counted: f3157c
    mined: f3157c/-1.6

  - id: R32
    if:
      koebner phenomenon: {at_least: 1}
    then: pityriasis rubra pilaris
    points: -1.6
    support: 0/358
    confidence: 0/140
    counted: cf013b
    mined: cf013b/-1.6

  - id: R33
    if:
      follicular papules: {at_most: 0}
    then: pityriasis rubra pilaris
    points: -1.9
    support: 0/358
    confidence: 0/325
    counted: 0a759c
    mined: 0a759c/-1.9

  - id: R34
    if:
      knee and elbow involvement: {at_least: 1}
    then: psoriasis
    points: 2.5
    support: 88/358
    confidence: 88/113
    counted: 01951e
    mined: 01951e/2.5

  - id: R35
    if:
      clubbing of the rete ridges: {at_least: 1}
    then: psoriasis
    points: 1.9
    support: 108/358
    confidence: 108/110
    counted: 8ec013
    mined: 8ec013/1.9

  - id: R36
    if:
      scalp involvement: {at_least: 1}
    then: psoriasis
    points: 1.7
    support: 89/358
    confidence: 89/102
    counted: de75a1
    mined: de75a1/1.7

  - id: R37
    if:
      thinning of the suprapapillary epidermis: {at_least: 1}
    then: psoriasis
    points: 1.6
    support: 107/358
    confidence: 107/109
    counted: 3a79c3
    mined: 3a79c3/1.6

  - id: R38
    if:
      definite borders: {at_least: 3}
    then: psoriasis
    points: 1.1
    support: 25/358
    confidence: 25/46
    counted: ff2808
    mined: ff2808/1.1

  - id: R39
    if:
      elongation of the rete ridges: {at_least: 1}
    then: psoriasis
    points: 0.9
    support: 111/358
    confidence: 111/163
    counted: db1765
    mined: db1765/0.9

  - id: R40
    if:
      definite borders: {at_most: 1}
    then: psoriasis
    points: -1
    support: 13/358
    confidence: 13/145
    counted: 4beb2e
    mined: 4beb2e/-1

  - id: R41
    if:
      elongation of the rete ridges: {at_most: 1}
    then: psoriasis
    points: -1
    support: 10/358
    confidence: 10/217
    counted: eef15c
    mined: eef15c/-1

  - id: R42
    if:
      knee and elbow involvement: {at_most: 1}
    then: psoriasis
    points: -1.1
    support: 37/358
    confidence: 37/271
    counted: be5243
    mined: be5243/-1.1

  - id: R43
    if:
      scalp involvement: {at_most: 0}
    then: psoriasis
    points: -1.2
    support: 22/358
    confidence: 22/256
    counted: 58841a
    mined: 58841a/-1.2

  - id: R44
    if:
      thinning of the suprapapillary epidermis: {at_most: 0}
    then: psoriasis
    points: -1.2
    support: 4/358
    confidence: 4/249
    counted: a52d69
    mined: a52d69/-1.2

  - id: R45
    if:
      scaling: {at_most: 1}
    then: psoriasis
    points: -1.3
    support: 13/358
    confidence: 13/113
    counted: dd3dcb
    mined: dd3dcb/-1.3

  - id: R46
    if:
      age: {at_most: 16}
    then: psoriasis
    points: -1.4
    support: 5/358
    confidence: 5/33
    counted: 8cf378
    mined: 8cf378/-1.4

  - id: R47
    if:
      definite borders: {at_most: 0}
    then: psoriasis
    points: -1.5
    support: 0/358
    confidence: 0/55
    counted: d00167
    mined: d00167/-1.5

  - id: R48
    if:
      pnl infiltrate: {at_least: 1}
    then: seborrheic dermatitis
    points: 1.5
    support: 43/358
    confidence: 43/129
    counted: 18bc2e
    mined: 18bc2e/1.5

  - id: R49
    if:
      eosinophils in the infiltrate: {at_least: 1}
    then: seborrheic dermatitis
    points: 1.2
    support: 22/358
    confidence: 22/42
    counted: 94396c
    mined: 94396c/1.2

  - id: R50
    if:
      spongiosis: {at_least: 1}
    then: seborrheic dermatitis
    points: 1
    support: 57/358
    confidence: 57/163
    counted: aec16b
    mined: aec16b/1

  - id: R51
    if:
      koebner phenomenon: {at_most: 0}
      spongiosis: {at_least: 2}
    then: seborrheic dermatitis
    points: 0.4
    support: 54/358
    confidence: 54/79
    counted: 0cedcd
    mined: 0cedcd/0.4

  - id: R52
    if:
      pnl infiltrate: {at_least: 1}
      spongiosis: {at_least: 2}
    then: seborrheic dermatitis
    points: 0.3
    support: 39/358
    confidence: 39/43
    counted: a07370
    mined: a07370/0.3

  - id: R53
    if:
      pnl infiltrate: {at_least: 2}
      exocytosis: {at_least: 2}
    then: seborrheic dermatitis
    points: 0.3
    support: 19/358
    confidence: 19/22
    counted: 0d5d95
    mined: 0d5d95/0.3

  - id: R54
    if:
      knee and elbow involvement: {at_least: 2}
    then: seborrheic dermatitis
    points: -1.1
    support: 0/358
    confidence: 0/87
    counted: 0670d7
    mined: 0670d7/-1.1

  - id: R55
    if:
      spongiosis: {at_most: 1}
    then: seborrheic dermatitis
    points: -1.2
    support: 5/358
    confidence: 5/223
    counted: fa47e1
    mined: fa47e1/-1.2

  - id: R56
    if:
      itching: {at_most: 0}
    then: seborrheic dermatitis
    points: -1.3
    support: 9/358
    confidence: 9/116
    counted: f18145
    mined: f18145/-1.3

  - id: R57
    if:
      scaling: {at_most: 1}
    then: seborrheic dermatitis
    points: -1.5
    support: 7/358
    confidence: 7/113
    counted: dc2f9c
    mined: dc2f9c/-1.5

  - id: R58
    if:
      disappearance of the granular layer: {at_least: 1}
    then: seborrheic dermatitis
    points: -1.6
    support: 0/358
    confidence: 0/93
    counted: 381e7f
    mined: 381e7f/-1.6

  - id: R59
    if:
      koebner phenomenon: {at_least: 1}
    then: seborrheic dermatitis
    points: -2.4
    support: 1/358
    confidence: 1/140
    counted: b96e23
    mined: b96e23/-2.4

# Written by `whydx learn` and `whydx recount`, for answers that are unknown. No need to edit below.
learned: {threshold: 2.95, method: points, findings: 1a79b8 567cf0 c3a9df 440588 07f5d1 32b8bb 7add38 98a7fb 9df63d e133c7 16bdb2 48d9bc f489be 5c23ae 92f74f 4bedf9 9ce80f 01b45c 3b545c 0f2bcd 605e31 9a2dce 56a332 e39e41 c4aaf7 a48412 197bb9 c0c4d6 6df2c3 b87444 d73f4e 28bebc b1d389 013f54, diagnoses: 5189d6 efff46 e6e8e1 7e0723 95b6cf 476749, needs_a_sign: true, bases: '{"chronic dermatitis": 0.4, "lichen planus": 0.5, "pityriasis rosea": 0.2, "pityriasis rubra pilaris": -0.6, "psoriasis": 1.0, "seborrheic dermatitis": 0.5}', last-id: 59, rules: 003811 0138e0 0bcbf4 0f2ca5 17e525 1c45e4 211b0f 22369d 231619 231619 2a2679 2eb72d 31f143 34b963 4216e6 421c98 43372f 477c0d 4aec84 534303 55957e 56e303 5bd566 62b97e 6e8055 7469b5 78848a 7adf98 7c0f16 7c9f52 7ccf01 80615d 88adf8 8b24d8 94df8a 9e930b ab9833 afbd96 b4a534 c2bff9 c2bff9 c50d46 c94565 c9f577 ce0fb8 d087b3 d3167a de151e dedefd e4b31f e52a4a e5ab06 e85fc8 eda445 eef41e efc8d2 effaf2 f2cf7e f74c19}
softening: 1.6
frequencies:
  erythema:
    cuts: [0, 2]
    whole: true
    counts:
      chronic dermatitis: [2, 43, 3]
      lichen planus: [1, 55, 15]
      pityriasis rosea: [0, 42, 6]
      pityriasis rubra pilaris: [0, 17, 3]
      psoriasis: [1, 69, 41]
      seborrheic dermatitis: [0, 38, 22]
  scaling:
    cuts: [0, 1, 2]
    whole: true
    counts:
      chronic dermatitis: [6, 30, 11, 1]
      lichen planus: [2, 27, 37, 5]
      pityriasis rosea: [0, 23, 25, 0]
      pityriasis rubra pilaris: [0, 5, 15, 0]
      psoriasis: [0, 13, 63, 35]
      seborrheic dermatitis: [0, 7, 42, 11]
  definite borders:
    cuts: [0, 1, 2]
    whole: true
    counts:
      chronic dermatitis: [20, 15, 11, 2]
      lichen planus: [1, 10, 41, 19]
      pityriasis rosea: [8, 22, 18, 0]
      pityriasis rubra pilaris: [5, 9, 6, 0]
      psoriasis: [0, 13, 73, 25]
      seborrheic dermatitis: [21, 21, 18, 0]
  itching:
    cuts: [0, 1, 2]
    whole: true
    counts:
      chronic dermatitis: [8, 7, 18, 15]
      lichen planus: [2, 9, 28, 32]
      pityriasis rosea: [32, 10, 5, 1]
      pityriasis rubra pilaris: [11, 8, 1, 0]
      psoriasis: [54, 22, 21, 14]
      seborrheic dermatitis: [9, 16, 24, 11]
  koebner phenomenon:
    cuts: [0, 1]
    whole: true
    counts:
      chronic dermatitis: [48, 0, 0]
      lichen planus: [20, 18, 33]
      pityriasis rosea: [9, 25, 14]
      pityriasis rubra pilaris: [20, 0, 0]
      psoriasis: [62, 27, 22]
      seborrheic dermatitis: [59, 0, 1]
  polygonal papules:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [48, 0]
      lichen planus: [3, 68]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [20, 0]
      psoriasis: [111, 0]
      seborrheic dermatitis: [60, 0]
  follicular papules:
    cuts: [0, 1]
    whole: true
    counts:
      chronic dermatitis: [39, 6, 3]
      lichen planus: [71, 0, 0]
      pityriasis rosea: [48, 0, 0]
      pityriasis rubra pilaris: [0, 2, 18]
      psoriasis: [108, 2, 1]
      seborrheic dermatitis: [59, 1, 0]
  oral mucosal involvement:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [48, 0]
      lichen planus: [5, 66]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [20, 0]
      psoriasis: [111, 0]
      seborrheic dermatitis: [60, 0]
  knee and elbow involvement:
    cuts: [0, 1, 2]
    whole: true
    counts:
      chronic dermatitis: [47, 1, 0, 0]
      lichen planus: [70, 0, 1, 0]
      pityriasis rosea: [48, 0, 0, 0]
      pityriasis rubra pilaris: [1, 7, 9, 3]
      psoriasis: [23, 14, 54, 20]
      seborrheic dermatitis: [56, 4, 0, 0]
  scalp involvement:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [48, 0]
      lichen planus: [69, 2]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [14, 6]
      psoriasis: [22, 89]
      seborrheic dermatitis: [55, 5]
  family history:
    values: [no, yes]
    counts:
      chronic dermatitis: [48, 0]
      lichen planus: [71, 0]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [10, 10]
      psoriasis: [80, 31]
      seborrheic dermatitis: [57, 3]
  melanin incontinence:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [48, 0]
      lichen planus: [2, 69]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [20, 0]
      psoriasis: [111, 0]
      seborrheic dermatitis: [60, 0]
  eosinophils in the infiltrate:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [44, 4]
      lichen planus: [61, 10]
      pityriasis rosea: [45, 3]
      pityriasis rubra pilaris: [20, 0]
      psoriasis: [108, 3]
      seborrheic dermatitis: [38, 22]
  pnl infiltrate:
    cuts: [0, 1]
    whole: true
    counts:
      chronic dermatitis: [48, 0, 0]
      lichen planus: [71, 0, 0]
      pityriasis rosea: [42, 6, 0]
      pityriasis rubra pilaris: [17, 3, 0]
      psoriasis: [34, 37, 40]
      seborrheic dermatitis: [17, 23, 20]
  fibrosis of the papillary dermis:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [0, 48]
      lichen planus: [69, 2]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [20, 0]
      psoriasis: [111, 0]
      seborrheic dermatitis: [60, 0]
  exocytosis:
    cuts: [0, 1, 2]
    whole: true
    counts:
      chronic dermatitis: [20, 18, 10, 0]
      lichen planus: [1, 6, 37, 27]
      pityriasis rosea: [1, 8, 27, 12]
      pityriasis rubra pilaris: [2, 8, 8, 2]
      psoriasis: [92, 8, 11, 0]
      seborrheic dermatitis: [1, 6, 32, 21]
  acanthosis:
    cuts: [0, 1, 2]
    whole: true
    counts:
      chronic dermatitis: [0, 7, 25, 16]
      lichen planus: [1, 8, 43, 19]
      pityriasis rosea: [4, 18, 26, 0]
      pityriasis rubra pilaris: [0, 8, 11, 1]
      psoriasis: [1, 14, 69, 27]
      seborrheic dermatitis: [3, 14, 35, 8]
  hyperkeratosis:
    cuts: [0, 1]
    whole: true
    counts:
      chronic dermatitis: [27, 12, 9]
      lichen planus: [54, 14, 3]
      pityriasis rosea: [37, 8, 3]
      pityriasis rubra pilaris: [6, 12, 2]
      psoriasis: [53, 29, 29]
      seborrheic dermatitis: [50, 9, 1]
  parakeratosis:
    cuts: [0, 1, 2]
    whole: true
    counts:
      chronic dermatitis: [27, 9, 12, 0]
      lichen planus: [15, 32, 19, 5]
      pityriasis rosea: [17, 26, 5, 0]
      pityriasis rubra pilaris: [2, 11, 7, 0]
      psoriasis: [1, 20, 68, 22]
      seborrheic dermatitis: [23, 17, 17, 3]
  clubbing of the rete ridges:
    cuts: [0, 2]
    whole: true
    counts:
      chronic dermatitis: [48, 0, 0]
      lichen planus: [71, 0, 0]
      pityriasis rosea: [48, 0, 0]
      pityriasis rubra pilaris: [18, 2, 0]
      psoriasis: [3, 74, 34]
      seborrheic dermatitis: [60, 0, 0]
  elongation of the rete ridges:
    cuts: [0, 1, 2]
    whole: true
    counts:
      chronic dermatitis: [5, 6, 29, 8]
      lichen planus: [71, 0, 0, 0]
      pityriasis rosea: [48, 0, 0, 0]
      pityriasis rubra pilaris: [18, 2, 0, 0]
      psoriasis: [0, 10, 61, 40]
      seborrheic dermatitis: [53, 4, 3, 0]
  thinning of the suprapapillary epidermis:
    cuts: [0, 2]
    whole: true
    counts:
      chronic dermatitis: [47, 1, 0]
      lichen planus: [71, 0, 0]
      pityriasis rosea: [48, 0, 0]
      pityriasis rubra pilaris: [20, 0, 0]
      psoriasis: [4, 76, 31]
      seborrheic dermatitis: [59, 1, 0]
  spongiform pustule:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [48, 0]
      lichen planus: [71, 0]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [19, 1]
      psoriasis: [51, 60]
      seborrheic dermatitis: [52, 8]
  munro microabscess:
    cuts: [0, 1]
    whole: true
    counts:
      chronic dermatitis: [48, 0, 0]
      lichen planus: [70, 0, 1]
      pityriasis rosea: [47, 1, 0]
      pityriasis rubra pilaris: [20, 0, 0]
      psoriasis: [34, 35, 42]
      seborrheic dermatitis: [60, 0, 0]
  focal hypergranulosis:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [48, 0]
      lichen planus: [2, 69]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [19, 1]
      psoriasis: [111, 0]
      seborrheic dermatitis: [60, 0]
  disappearance of the granular layer:
    cuts: [0, 1]
    whole: true
    counts:
      chronic dermatitis: [48, 0, 0]
      lichen planus: [62, 1, 8]
      pityriasis rosea: [30, 17, 1]
      pityriasis rubra pilaris: [20, 0, 0]
      psoriasis: [45, 12, 54]
      seborrheic dermatitis: [60, 0, 0]
  vacuolisation and damage of basal layer:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [48, 0]
      lichen planus: [1, 70]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [20, 0]
      psoriasis: [110, 1]
      seborrheic dermatitis: [60, 0]
  spongiosis:
    cuts: [0, 1, 2]
    whole: true
    counts:
      chronic dermatitis: [40, 7, 1, 0]
      lichen planus: [34, 6, 20, 11]
      pityriasis rosea: [1, 7, 31, 9]
      pityriasis rubra pilaris: [6, 6, 6, 2]
      psoriasis: [111, 0, 0, 0]
      seborrheic dermatitis: [3, 2, 35, 20]
  saw tooth appearance of retes:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [48, 0]
      lichen planus: [1, 70]
      pityriasis rosea: [47, 1]
      pityriasis rubra pilaris: [20, 0]
      psoriasis: [111, 0]
      seborrheic dermatitis: [60, 0]
  follicular horn plug:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [47, 1]
      lichen planus: [70, 1]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [1, 19]
      psoriasis: [111, 0]
      seborrheic dermatitis: [59, 1]
  perifollicular parakeratosis:
    cuts: [0]
    whole: true
    counts:
      chronic dermatitis: [48, 0]
      lichen planus: [71, 0]
      pityriasis rosea: [48, 0]
      pityriasis rubra pilaris: [0, 20]
      psoriasis: [111, 0]
      seborrheic dermatitis: [59, 1]
  inflammatory mononuclear infiltrate:
    cuts: [0, 1, 2]
    whole: true
    counts:
      chronic dermatitis: [1, 17, 23, 7]
      lichen planus: [0, 3, 45, 23]
      pityriasis rosea: [0, 13, 31, 4]
      pityriasis rubra pilaris: [1, 7, 11, 1]
      psoriasis: [4, 22, 68, 17]
      seborrheic dermatitis: [3, 23, 27, 7]
  band like infiltrate:
    cuts: [0, 2]
    whole: true
    counts:
      chronic dermatitis: [47, 1, 0]
      lichen planus: [0, 20, 51]
      pityriasis rosea: [48, 0, 0]
      pityriasis rubra pilaris: [19, 1, 0]
      psoriasis: [109, 2, 0]
      seborrheic dermatitis: [59, 1, 0]
  age:
    cuts: [16, 22, 32, 40, 51]
    whole: true
    counts:
      chronic dermatitis: [2, 9, 9, 11, 8, 9]
      lichen planus: [1, 4, 18, 14, 23, 11]
      pityriasis rosea: [2, 9, 11, 12, 7, 7]
      pityriasis rubra pilaris: [19, 1, 0, 0, 0, 0]
      psoriasis: [5, 13, 19, 23, 21, 30]
      seborrheic dermatitis: [4, 10, 10, 14, 13, 9]
evidence:
  threshold: 2.95
  triangles:
    erythema:
      chronic dermatitis: [-0.4, 1.6, 3.4]
      lichen planus: [-0.2, 2, 3.2]
      pityriasis rosea: [0.8, 1.8, 3.2]
      pityriasis rubra pilaris: [0.8, 2, 3.2]
      psoriasis: [-0.2, 2.2, 3.2]
      seborrheic dermatitis: [0.8, 2.2, 3.2]
    scaling:
      chronic dermatitis: [-0.2, 1.2, 3.2]
      lichen planus: [-0.2, 1.6, 3.2]
      pityriasis rosea: [0.8, 1.6, 2.2]
      pityriasis rubra pilaris: [0.8, 1.8, 2.2]
      psoriasis: [0.8, 2.2, 3.2]
      seborrheic dermatitis: [0.8, 2, 3.2]
    definite borders:
      chronic dermatitis: [-0.5, 1, 3.5]
      lichen planus: [-0.4, 2, 3.4]
      pityriasis rosea: [-0.4, 1.2, 2.4]
      pityriasis rubra pilaris: [-0.4, 1, 2.4]
      psoriasis: [0.8, 2.2, 3.2]
      seborrheic dermatitis: [-0.5, 1, 2.5]
    itching:
      chronic dermatitis: [-0.5, 2, 3.5]
      lichen planus: [-0.4, 2.2, 3.4]
      pityriasis rosea: [-0.4, 0.4, 3.4]
      pityriasis rubra pilaris: [-0.2, 0.4, 2.2]
      psoriasis: [-0.5, 1, 3.5]
      seborrheic dermatitis: [-0.5, 1.5, 3.5]
    koebner phenomenon:
      chronic dermatitis: [-0.3, 0, 0.3]
      lichen planus: [-0.5, 1.5, 3.5]
      pityriasis rosea: [-0.5, 1, 3.5]
      pityriasis rubra pilaris: [-0.3, 0, 0.3]
      psoriasis: [-0.5, 0.5, 3.5]
      seborrheic dermatitis: [-0.3, 0, 2.1]
    polygonal papules:
      chronic dermatitis: [-0.3, 0, 0.3]
      lichen planus: [-0.4, 2.2, 3.4]
      pityriasis rosea: [-0.3, 0, 0.3]
      pityriasis rubra pilaris: [-0.3, 0, 0.3]
      psoriasis: [-0.3, 0, 0.3]
      seborrheic dermatitis: [-0.3, 0, 0.3]
    follicular papules:
      chronic dermatitis: [-0.2, 0.2, 2.2]
      lichen planus: [-0.2, 0, 0.2]
      pityriasis rosea: [-0.2, 0, 0.2]
      pityriasis rubra pilaris: [0.8, 2.2, 3.2]
      psoriasis: [-0.2, 0, 2.1]
      seborrheic dermatitis: [-0.2, 0, 1.05]
    oral mucosal involvement:
      chronic dermatitis: [-0.3, 0, 0.3]
      lichen planus: [-0.4, 2, 3.4]
      pityriasis rosea: [-0.3, 0, 0.3]
      pityriasis rubra pilaris: [-0.3, 0, 0.3]
      psoriasis: [-0.3, 0, 0.3]
      seborrheic dermatitis: [-0.3, 0, 0.3]
    knee and elbow involvement:
      chronic dermatitis: [-0.3, 0, 1.1]
      lichen planus: [-0.3, 0, 2.1]
      pityriasis rosea: [-0.3, 0, 0.3]
      pityriasis rubra pilaris: [-0.5, 1.5, 3.5]
      psoriasis: [-0.5, 1.5, 3.5]
      seborrheic dermatitis: [-0.3, 0.1, 1.1]
    scalp involvement:
      chronic dermatitis: [-0.3, 0, 0.3]
      lichen planus: [-0.3, 0, 1.1]
      pityriasis rosea: [-0.3, 0, 0.3]
      pityriasis rubra pilaris: [-0.5, 0.5, 2.5]
      psoriasis: [-0.5, 1.5, 3.5]
      seborrheic dermatitis: [-0.2, 0.2, 2.2]
    melanin incontinence:
      chronic dermatitis: [-0.3, 0, 0.3]
      lichen planus: [-0.2, 2, 3.2]
      pityriasis rosea: [-0.3, 0, 0.3]
      pityriasis rubra pilaris: [-0.3, 0, 0.3]
      psoriasis: [-0.3, 0, 0.3]
      seborrheic dermatitis: [-0.3, 0, 0.3]
    eosinophils in the infiltrate:
      chronic dermatitis: [-0.1, 0.1, 1.1]
      lichen planus: [-0.2, 0.2, 2.2]
      pityriasis rosea: [-0.1, 0.1, 1.1]
      pityriasis rubra pilaris: [-0.15, 0, 0.15]
      psoriasis: [-0.1, 0, 2.1]
      seborrheic dermatitis: [-0.4, 0.4, 2.4]
    pnl infiltrate:
      chronic dermatitis: [-0.25, 0, 0.25]
      lichen planus: [-0.25, 0, 0.25]
      pityriasis rosea: [-0.2, 0.1, 1.2]
      pityriasis rubra pilaris: [-0.2, 0.2, 1.2]
      psoriasis: [-0.5, 1, 3.5]
      seborrheic dermatitis: [-0.5, 1, 3.5]
    fibrosis of the papillary dermis:
      chronic dermatitis: [0.6, 2.2, 3.4]
      lichen planus: [-0.2, 0.1, 2.1]
      pityriasis rosea: [-0.25, 0, 0.25]
      pityriasis rubra pilaris: [-0.25, 0, 0.25]
      psoriasis: [-0.25, 0, 0.25]
      seborrheic dermatitis: [-0.25, 0, 0.25]
    exocytosis:
      chronic dermatitis: [-0.4, 0.8, 2.4]
      lichen planus: [-0.4, 2.2, 3.4]
      pityriasis rosea: [-0.4, 2, 3.4]
      pityriasis rubra pilaris: [-0.5, 1.5, 3.5]
      psoriasis: [-0.2, 0.2, 2.2]
      seborrheic dermatitis: [-0.4, 2.2, 3.4]
    acanthosis:
      chronic dermatitis: [0.6, 2.2, 3.4]
      lichen planus: [-0.2, 2.2, 3.2]
      pityriasis rosea: [-0.2, 1.4, 2.2]
      pityriasis rubra pilaris: [0.8, 1.6, 3.2]
      psoriasis: [-0.2, 2, 3.2]
      seborrheic dermatitis: [-0.4, 1.8, 3.4]
    hyperkeratosis:
      chronic dermatitis: [-0.4, 0.6, 2.4]
      lichen planus: [-0.2, 0.2, 2.2]
      pityriasis rosea: [-0.2, 0.2, 2.2]
      pityriasis rubra pilaris: [-0.2, 0.8, 2.2]
      psoriasis: [-0.5, 1, 3.5]
      seborrheic dermatitis: [-0.2, 0.2, 3.2]
    parakeratosis:
      chronic dermatitis: [-0.5, 0.5, 2.5]
      lichen planus: [-0.5, 1, 3.5]
      pityriasis rosea: [-0.2, 0.8, 2.2]
      pityriasis rubra pilaris: [-0.2, 1.2, 2.2]
      psoriasis: [-0.2, 2, 3.2]
      seborrheic dermatitis: [-0.5, 1, 3.5]
    clubbing of the rete ridges:
      chronic dermatitis: [-0.4, 0, 0.4]
      lichen planus: [-0.4, 0, 0.4]
      pityriasis rosea: [-0.4, 0, 0.4]
      pityriasis rubra pilaris: [-0.3, 0.1, 1.1]
      psoriasis: [-0.4, 2.2, 3.4]
      seborrheic dermatitis: [-0.4, 0, 0.4]
    elongation of the rete ridges:
      chronic dermatitis: [-0.5, 2, 3.5]
      lichen planus: [-0.4, 0, 0.4]
      pityriasis rosea: [-0.4, 0, 0.4]
      pityriasis rubra pilaris: [-0.3, 0.1, 1.1]
      psoriasis: [0.8, 2.2, 3.2]
      seborrheic dermatitis: [-0.2, 0.2, 2.2]
    thinning of the suprapapillary epidermis:
      chronic dermatitis: [-0.3, 0, 1.1]
      lichen planus: [-0.4, 0, 0.4]
      pityriasis rosea: [-0.4, 0, 0.4]
      pityriasis rubra pilaris: [-0.4, 0, 0.4]
      psoriasis: [-0.4, 2, 3.4]
      seborrheic dermatitis: [-0.3, 0, 1.1]
    spongiform pustule:
      chronic dermatitis: [-0.25, 0, 0.25]
      lichen planus: [-0.25, 0, 0.25]
      pityriasis rosea: [-0.25, 0, 0.25]
      pityriasis rubra pilaris: [-0.2, 0, 1.1]
      psoriasis: [-0.5, 1, 3.5]
      seborrheic dermatitis: [-0.2, 0.2, 2.2]
    munro microabscess:
      chronic dermatitis: [-0.25, 0, 0.25]
      lichen planus: [-0.2, 0, 3.2]
      pityriasis rosea: [-0.25, 0, 1.05]
      pityriasis rubra pilaris: [-0.25, 0, 0.25]
      psoriasis: [-0.5, 1, 3.5]
      seborrheic dermatitis: [-0.25, 0, 0.25]
    focal hypergranulosis:
      chronic dermatitis: [-0.3, 0, 0.3]
      lichen planus: [-0.4, 2, 3.4]
      pityriasis rosea: [-0.3, 0, 0.3]
      pityriasis rubra pilaris: [-0.3, 0, 1.1]
      psoriasis: [-0.3, 0, 0.3]
      seborrheic dermatitis: [-0.3, 0, 0.3]
    disappearance of the granular layer:
      chronic dermatitis: [-0.3, 0, 0.3]
      lichen planus: [-0.2, 0.2, 2.2]
      pityriasis rosea: [-0.2, 0.4, 2.2]
      pityriasis rubra pilaris: [-0.3, 0, 0.3]
      psoriasis: [-0.5, 1, 3.5]
      seborrheic dermatitis: [-0.3, 0, 0.3]
    vacuolisation and damage of basal layer:
      chronic dermatitis: [-0.3, 0, 0.3]
      lichen planus: [-0.2, 2.4, 3.2]
      pityriasis rosea: [-0.3, 0, 0.3]
      pityriasis rubra pilaris: [-0.3, 0, 0.3]
      psoriasis: [-0.3, 0, 1.1]
      seborrheic dermatitis: [-0.3, 0, 0.3]
    spongiosis:
      chronic dermatitis: [-0.2, 0.2, 2.2]
      lichen planus: [-0.5, 1, 3.5]
      pityriasis rosea: [-0.2, 2, 3.2]
      pityriasis rubra pilaris: [-0.5, 1, 3.5]
      psoriasis: [-0.4, 0, 0.4]
      seborrheic dermatitis: [-0.4, 2.2, 3.4]
    saw tooth appearance of retes:
      chronic dermatitis: [-0.3, 0, 0.3]
      lichen planus: [-0.2, 2.2, 3.2]
      pityriasis rosea: [-0.3, 0, 1.1]
      pityriasis rubra pilaris: [-0.3, 0, 0.3]
      psoriasis: [-0.3, 0, 0.3]
      seborrheic dermatitis: [-0.3, 0, 0.3]
    follicular horn plug:
      chronic dermatitis: [-0.15, 0, 1.05]
      lichen planus: [-0.15, 0, 1.05]
      pityriasis rosea: [-0.15, 0, 0.15]
      pityriasis rubra pilaris: [-0.5, 2, 3.5]
      psoriasis: [-0.15, 0, 0.15]
      seborrheic dermatitis: [-0.15, 0, 1.05]
    perifollicular parakeratosis:
      chronic dermatitis: [-0.15, 0, 0.15]
      lichen planus: [-0.15, 0, 0.15]
      pityriasis rosea: [-0.15, 0, 0.15]
      pityriasis rubra pilaris: [0.8, 2, 3.2]
      psoriasis: [-0.15, 0, 0.15]
      seborrheic dermatitis: [-0.15, 0, 1.05]
    inflammatory mononuclear infiltrate:
      chronic dermatitis: [-0.4, 1.8, 3.4]
      lichen planus: [0.8, 2.2, 3.2]
      pityriasis rosea: [0.8, 1.8, 3.2]
      pityriasis rubra pilaris: [-0.4, 1.6, 3.4]
      psoriasis: [-0.4, 1.8, 3.4]
      seborrheic dermatitis: [-0.4, 1.6, 3.4]
    band like infiltrate:
      chronic dermatitis: [-0.4, 0, 1.1]
      lichen planus: [1.8, 2.8, 3.2]
      pityriasis rosea: [-0.4, 0, 0.4]
      pityriasis rubra pilaris: [-0.3, 0, 1.1]
      psoriasis: [-0.4, 0, 2.1]
      seborrheic dermatitis: [-0.3, 0, 2.1]
    age:
      chronic dermatitis: [0, 35, 75]
      lichen planus: [10, 40, 70]
      pityriasis rosea: [5, 35, 75]
      pityriasis rubra pilaris: [5, 10, 24]
      psoriasis: [-5, 40, 80]
      seborrheic dermatitis: [5, 35, 75]
expected:
  table: dermatology.csv
  cases: 358
  version: 0.2.0
  accuracy: 0.9804
  guessing: 0.3101
  interview_accuracy: 0.9749
  questions: 8
  found:
    chronic dermatitis: 48/48
    lichen planus: 70/71
    pityriasis rosea: 43/48
    pityriasis rubra pilaris: 20/20
    psoriasis: 110/111
    seborrheic dermatitis: 58/60
fitted: dd6a5b
