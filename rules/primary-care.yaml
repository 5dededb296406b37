# A whydx rule file. Change it in any text editor, then run `whydx check` on it.
#   findings  What is asked. Add `question:`, `unit:`, `range: [30, 45]`, or `cost: 20` for a costly test.
#   rules     `if` all conditions hold, `then` the diagnosis. `enabled: false` switches a rule off.
#             A condition is a value, [any, of, these], {not: value}, or above, at_least, below, at_most.
#             support = cases it is right on / all cases; confidence = the same / cases it matches.
#   After editing a rule, `whydx recount` refreshes its figures. Leave `counted` and `mined` as they are.
format: 1
name: Primary care symptom checker (illustrative)
description: Learned from synthetic patients (most from DDXPlus), with model-written questions and advice. It knows only 46 illnesses, and is not for clinical use.
language: en
opening: What is the trouble?
target: diagnosis
needs_a_sign: true
method: points  # each rule that fires adds its points to its diagnosis
min_probability: 0.7

findings:
  fever:
    question: Do you have a fever?
    synonyms: [a temperature, high temperature, high fever, slight fever, mild fever, low fever, low-grade fever, feverish, febrile, feel hot, burning up, running a temperature]
    values: [no, yes]
  chills:
    question: Do you have chills or shivering?
    synonyms: [shivers, shivery, rigors, hot and cold, shaking with cold, feel cold]
    values: [no, yes]
  sweating:
    question: Are you sweating much more than usual?
    synonyms: [sweats, sweaty, night sweats, cold sweat, clammy, drenched in sweat]
    values: [no, yes]
  tiredness:
    question: Are you unusually tired or run down?
    synonyms: [tired, fatigue, no energy, low energy, lack of energy, run down, worn out, lethargic, malaise, tired all the time, always tired, feel weak]
    values: [no, yes]
  exhaustion:
    question: Are you too tired for your usual day, or staying in bed?
    synonyms: [exhausted, wiped out, extremely tired, extreme tiredness, can't get out of bed, stuck in bed, bedridden]
    values: [no, yes]
    otherwise: no
    ask_if:
      tiredness: yes
  muscle aches:
    question: Do your muscles ache all over?
    synonyms: [body aches, aching all over, feel achy, aches and pains, muscle pain, myalgia, everything hurts, whole body aches]
    values: [no, yes]
  loss of appetite:
    question: Have you lost your appetite?
    synonyms: [no appetite, poor appetite, lost appetite, not hungry, not eating, haven't been eating, off food, don't want to eat]
    values: [no, yes]
  weight loss:
    question: Have you lost weight without trying?
    synonyms: [losing weight, lost weight, getting thinner]
    values: [no, yes]
  weight gain:
    question: Have you put on weight lately?
    synonyms: [gaining weight, put on weight, putting on weight]
    values: [no, yes]
  pale skin:
    question: Are you much paler than usual?
    synonyms: [pale, pallor, look pale, washed out]
    values: [no, yes]
  swollen glands:
    question: Are the glands in your neck, armpits or groin swollen?
    synonyms: [swollen lymph nodes, enlarged lymph nodes, lumps in neck, tender glands, swollen neck glands]
    values: [no, yes]
  headache:
    question: Do you have a headache?
    synonyms: [head pain, migraine, pounding head, throbbing head, throbbing headache, mild headache, slight headache, bad headache, severe headache, terrible headache, splitting headache]
    values: [no, yes]
  sudden severe headache:
    question: Did the headache become very severe within minutes?
    synonyms: [thunderclap headache, worst headache, worst headache of my life, worst headache ever, sudden terrible headache, sudden excruciating headache]
    values: [no, yes]
    otherwise: no
    ask_if:
      headache: yes
  face pain:
    question: Do you have pain or pressure in your cheeks or around your nose?
    synonyms: [facial pain, sinus pain, sinus pressure, face pressure, facial pressure, cheek pain, blocked sinuses]
    values: [no, yes]
  eye pain:
    question: Do you have pain in or behind an eye?
    synonyms: [pain behind eye, pain around eye, pain behind one eye, pain around one eye]
    values: [no, yes]
  earache:
    question: Do you have an earache?
    synonyms: [ear pain, ear infection, pulling at ear, tugging ear, left ear pain, right ear pain]
    values: [no, yes]
  sore throat:
    question: Do you have a sore throat?
    synonyms: [scratchy throat, raw throat, burning throat, sore tonsils, swollen tonsils, hurts to swallow, painful swallowing, pain when swallowing]
    values: [no, yes]
  stiff neck:
    question: Is your neck too stiff to put your chin on your chest?
    synonyms: [neck stiffness, rigid neck, can't bend my neck]
    values: [no, yes]
    otherwise: no
    ask_if:
      fever: yes
  runny or blocked nose:
    question: Is your nose runny or blocked?
    synonyms: [runny nose, nose running, blocked nose, stuffy nose, stuffed up, bunged up, nasal congestion, congested, congestion, sniffles, sneezing, a cold, bad cold, head cold, dripping nose]
    values: [no, yes]
  thick nasal discharge:
    question: Is the mucus from your nose thick and yellow or green?
    synonyms: [green snot, yellow snot, thick snot, green nasal discharge, yellow nasal discharge, green mucus from nose, yellow mucus from nose]
    values: [no, yes]
    otherwise: no
    ask_if:
      runny or blocked nose: yes
  loss of smell:
    question: Have you lost your sense of smell?
    synonyms: [can't smell, can't smell anything, no smell, no sense of smell, lost sense of smell, lost smell, anosmia]
    values: [no, yes]
  itchy nose or throat:
    question: Does your nose or throat itch?
    synonyms: [itchy nose, itchy throat, tickly nose]
    values: [no, yes]
  itchy eyes:
    question: Do your eyes itch?
    synonyms: [itchy watery eyes]
    values: [no, yes]
  watery eyes:
    question: Does one eye, or do both, water a lot?
    synonyms: [teary eyes, eye watering, streaming eyes, runny eyes]
    values: [no, yes]
  red eyes:
    question: Is one eye red, or are both?
    synonyms: [bloodshot eyes, pink eye]
    values: [no, yes]
  hoarse voice:
    question: Is your voice hoarse or muffled?
    synonyms: [hoarse, lost voice, losing voice, no voice, croaky voice, croaky, husky voice, raspy voice, muffled voice]
    values: [no, yes]
  trouble swallowing:
    question: Is it hard to swallow?
    synonyms: [difficulty swallowing, can't swallow, hard to swallow, food sticks, dysphagia]
    values: [no, yes]
  drooling:
    question: Are you drooling?
    synonyms: [dribbling, too much saliva]
    values: [no, yes]
  mouth sores:
    question: Do you have sores in your mouth?
    synonyms: [mouth ulcers, canker sores]
    values: [no, yes]
  cough:
    question: Do you have a cough?
    synonyms: [dry cough, tickly cough, bad cough, slight cough, mild cough, persistent cough, can't stop coughing]
    values: [no, yes]
  phlegm:
    question: Are you coughing up coloured phlegm, or more than usual?
    synonyms: [sputum, wet cough, chesty cough, productive cough, cough with phlegm, coughing up phlegm, coughing up mucus, green phlegm, yellow phlegm, coughing up green phlegm, coughing up yellow phlegm, coughing up green stuff, coughing up yellow stuff]
    values: [no, yes]
    otherwise: no
    ask_if:
      cough: yes
  coughing up blood:
    question: Have you coughed up blood?
    synonyms: [coughing blood, blood in phlegm, blood in sputum, bloody phlegm, bloody sputum, spitting blood, haemoptysis, hemoptysis]
    values: [no, yes]
    otherwise: no
    ask_if:
      cough: yes
  coughing fits:
    question: Does the cough come in violent fits?
    synonyms: [coughing spells, coughing attacks, bouts of coughing, violent cough]
    values: [no, yes]
    otherwise: no
    ask_if:
      cough: yes
  barking cough:
    question: Does the cough sound like a bark?
    synonyms: [croupy cough, cough like a seal]
    values: [no, yes]
    otherwise: no
    ask_if:
      cough: yes
  vomiting after coughing:
    question: Do you cough until you vomit?
    synonyms: [cough until I vomit, cough until I throw up, throwing up after coughing]
    values: [no, yes]
    otherwise: no
    ask_if:
      cough: yes
  shortness of breath:
    question: Are you short of breath?
    synonyms: [short of breath, breathless, out of breath, trouble breathing, difficulty breathing, hard to breathe, can't breathe, can't catch my breath, breathing problems, winded, SOB, dyspnoea, dyspnea]
    values: [no, yes]
  struggling to breathe:
    question: Are you too breathless to say a whole sentence, even at rest?
    synonyms: [gasping, gasping for air, fighting for breath, blue lips, too breathless to speak]
    values: [no, yes]
    otherwise: no
    ask_if:
      shortness of breath: yes
  breathlessness on slight effort:
    question: Does the slightest effort leave you breathless?
    synonyms: [out of breath easily, breathless on the stairs]
    values: [no, yes]
    otherwise: no
    ask_if:
      shortness of breath: yes
  breathlessness at night:
    question: Do you wake at night fighting for air?
    synonyms: [wake up breathless, wake up gasping, short of breath at night]
    values: [no, yes]
    otherwise: no
    ask_if:
      shortness of breath: yes
  wheezing:
    question: Do you wheeze when you breathe out?
    synonyms: [whistling chest, whistling breath]
    values: [no, yes]
  noisy breathing in:
    question: Is there a harsh or high noise when you breathe in?
    synonyms: [stridor, noisy breathing, whoop, squeaky breathing]
    values: [no, yes]
  choking feeling:
    question: Have you felt as if you were choking?
    synonyms: [choking, suffocating, smothering, throat closing, tight throat, throat closing up]
    values: [no, yes]
  chest pain:
    question: Do you have pain or discomfort in your chest?
    synonyms: [chest discomfort, rib pain, heart pain, pain in side of chest, left chest pain, right chest pain]
    values: [no, yes]
  pressing chest pain:
    question: Is the chest pain heavy, tight or crushing?
    synonyms: [crushing chest pain, heavy chest pain, tight chest pain, squeezing chest pain, chest pressure, tight chest, chest tightness, heavy chest, weight on chest]
    values: [no, yes]
    otherwise: no
    ask_if:
      chest pain: yes
  stabbing chest pain:
    question: Is the chest pain stabbing?
    synonyms: [sharp chest pain, knife-like chest pain]
    values: [no, yes]
    otherwise: no
    ask_if:
      chest pain: yes
  burning chest pain:
    question: Is the chest pain burning or raw?
    synonyms: [raw chest]
    values: [no, yes]
    otherwise: no
    ask_if:
      chest pain: yes
  sudden chest pain:
    question: Did the chest pain come on suddenly?
    synonyms: [abrupt chest pain]
    values: [no, yes]
    otherwise: no
    ask_if:
      chest pain: yes
  severe chest pain:
    question: "Is the chest pain severe: 7 or more out of 10?"
    synonyms: [terrible chest pain, bad chest pain, intense chest pain, excruciating chest pain]
    values: [no, yes]
    otherwise: no
    ask_if:
      chest pain: yes
  chest pain at rest:
    question: Does the chest pain come even at rest?
    synonyms: [chest pain while resting, chest pain when resting]
    values: [no, yes]
    otherwise: no
    ask_if:
      chest pain: yes
  pain spreading to arm or jaw:
    question: Does the pain spread to an arm, a shoulder, the neck or the jaw?
    synonyms: [spreading to arm, spreading to left arm, spreading down arm, spreading down left arm, going down arm, going down left arm, goes down arm, goes down left arm, radiating to arm, radiating to left arm, spreading to jaw, radiating to jaw, spreading to shoulder, left arm pain, pain going down arm, pain going down left arm, pain goes down left arm, pain spreading to arm, pain spreading to left arm, pain spreading to jaw, pain radiating to left arm]
    values: [no, yes]
    otherwise: no
    ask_if:
      chest pain: yes
  upper back pain:
    question: Do you have pain in your upper back?
    synonyms: [pain between shoulder blades, shoulder blade pain, spreading to back, going through to back]
    values: [no, yes]
  pain on breathing in:
    question: Does it hurt more when you take a deep breath?
    synonyms: [hurts to breathe, pain when breathing, pain when I breathe in, worse when I breathe, worse when I breathe in, when I breathe in, when I breathe, worse on breathing, pain on deep breath, pleuritic pain]
    values: [no, yes]
  palpitations:
    question: Is your heart racing, pounding or skipping?
    synonyms: [racing heart, pounding heart, fast heartbeat, rapid heartbeat, heart beating fast, fast pulse, fluttering heart, heart skipping, heart skips beats]
    values: [no, yes]
  irregular heartbeat:
    question: Is the heartbeat quite irregular, with no steady rhythm?
    synonyms: [irregular pulse, uneven heartbeat, irregular palpitations, heart beating irregularly]
    values: [no, yes]
    otherwise: no
    ask_if:
      palpitations: yes
  dizziness:
    question: Do you feel dizzy or light-headed?
    synonyms: [light-headed, lightheaded, giddy, woozy, about to faint, nearly fainted, almost fainted, feel faint, going to faint]
    values: [no, yes]
  fainting:
    question: Have you passed out?
    synonyms: [fainted, passed out, blacked out, blackout, collapsed, lost consciousness]
    values: [no, yes]
  swollen legs:
    question: Is a leg, ankle or foot swollen?
    synonyms: [swollen ankles, swollen feet, swollen foot, swollen calf, leg swelling, ankle swelling, foot swelling, calf swelling, puffy ankles, oedema, edema]
    values: [no, yes]
  leg pain:
    question: Do your legs or feet hurt?
    synonyms: [foot pain, sore feet, calf pain, thigh pain, heavy legs]
    values: [no, yes]
  joint pain:
    question: Do your joints hurt?
    synonyms: [wrist pain, finger pain, hand pain, knee pain, shoulder pain, stiff joints, arthralgia]
    values: [no, yes]
  stomach pain:
    question: Do you have pain in your stomach or belly?
    synonyms: [stomachache, belly pain, bellyache, tummy ache, abdominal pain, pain in abdomen, stomach cramps, abdominal cramps, upper stomach pain, gut pain]
    values: [no, yes]
  heartburn:
    question: Do you have heartburn, or acid rising into your throat?
    synonyms: [acid reflux, reflux, indigestion, burning in chest, burning in stomach, sour taste, sour taste in mouth, bitter taste, bitter taste in mouth, acid taste, acid in throat]
    values: [no, yes]
  nausea or vomiting:
    question: Do you feel sick, or have you vomited?
    synonyms: [nausea, nauseous, nauseated, queasy, feel sick, sick to my stomach, vomiting, throwing up, threw up, puking]
    values: [no, yes]
  repeated vomiting:
    question: Have you vomited or retched again and again?
    synonyms: [retching, can't stop vomiting, violent vomiting, forceful vomiting, can't keep anything down]
    values: [no, yes]
    otherwise: no
    ask_if:
      nausea or vomiting: yes
  vomiting blood:
    question: Have you vomited blood, or what looks like coffee grounds?
    synonyms: [blood in vomit, throwing up blood, threw up blood]
    values: [no, yes]
    otherwise: no
    ask_if:
      nausea or vomiting: yes
  diarrhoea:
    question: Do you have diarrhoea?
    synonyms: [diarrhea, loose stools, watery stools, runny poo]
    values: [no, yes]
  bloating:
    question: Is your belly bloated?
    synonyms: [swollen belly, swollen stomach, bloated stomach, distended abdomen]
    values: [no, yes]
  black stools:
    question: Have your stools been black, like tar?
    synonyms: [tarry stools, black poo, black poop, melaena]
    values: [no, yes]
  blood in stools:
    question: Have you seen red blood in your stools?
    synonyms: [bloody stools, blood in poo, blood in poop, rectal bleeding]
    values: [no, yes]
  dark urine and pale stools:
    question: Is your urine dark, with pale stools?
    synonyms: [dark urine, pale stools, dark pee]
    values: [no, yes]
  yellow skin:
    question: Has your skin, or the white of your eyes, turned yellow?
    synonyms: [jaundice, yellow eyes]
    values: [no, yes]
  groin pain:
    question: Do you have pain in the groin or a testicle?
    synonyms: [testicle pain, testicular pain, dragging in groin]
    values: [no, yes]
  lump in the groin:
    question: Is there a lump or bulge in your groin?
    synonyms: [bulge in groin, groin swelling, swollen groin]
    values: [no, yes]
  heavy periods:
    question: Do you have very heavy or long periods?
    synonyms: [long periods, heavy menstrual bleeding]
    values: [no, yes]
  rash:
    question: Do you have a red or itchy rash?
    synonyms: [skin rash, red spots, red patches, blotches]
    values: [no, yes]
  itchy rash:
    question: Is the rash very itchy?
    synonyms: [hives, welts, nettle rash, itchy skin, itching all over]
    values: [no, yes]
    otherwise: no
    ask_if:
      rash: yes
  rash on the cheeks:
    question: Is the rash across your cheeks or nose?
    synonyms: [butterfly rash, rash on face, facial rash]
    values: [no, yes]
    otherwise: no
    ask_if:
      rash: yes
  flushing:
    question: Did your face suddenly flush red?
    synonyms: [flushed face, red face, red cheeks]
    values: [no, yes]
  swollen face:
    question: Are your face, lips or tongue swollen?
    synonyms: [face swelling, facial swelling, puffy face, swollen lips, lip swelling, swollen tongue, swollen eyelids]
    values: [no, yes]
  anxiety:
    question: Do you feel anxious?
    synonyms: [anxious, nervous, panicky, panic, panic attack, on edge, stressed]
    values: [no, yes]
  fear of dying:
    question: Have you felt a sudden terror, as if you were about to die?
    synonyms: [going to die, afraid of dying, scared of dying, feel like I'm dying, sense of doom, terrified]
    values: [no, yes]
  sense of unreality:
    question: Do you feel detached from yourself, or as if things were unreal?
    synonyms: [detached, unreal, out of body, spaced out]
    values: [no, yes]
  irritability:
    question: Are you more irritable than usual?
    synonyms: [irritable, cranky, fussy, grumpy, crying a lot]
    values: [no, yes]
  numbness or tingling:
    question: Do you have numbness or tingling anywhere?
    synonyms: [numbness, tingling, pins and needles, tingling hands, tingling fingers, numb hands, tingling lips, numb lips, numb fingers]
    values: [no, yes]
  tingling feet:
    question: Is the numbness or tingling mainly in your feet?
    synonyms: [numb feet, tingling toes, numb toes, pins and needles in feet]
    values: [no, yes]
    otherwise: no
    ask_if:
      numbness or tingling: yes
  muscle weakness:
    question: Have you lost strength in your arms, legs or face?
    synonyms: [paralysis, weak muscles, weak arm, weak face, loss of strength]
    values: [no, yes]
  weakness on one side:
    question: Is the weakness on one side of the face or body?
    synonyms: [drooping face, face droops, facial droop, drooping mouth, one-sided weakness, weak left side, weak right side, weak left arm, weak right arm, can't move my arm, can't lift my arm]
    values: [no, yes]
    otherwise: no
    ask_if:
      muscle weakness: yes
  weakness on both sides:
    question: Are both legs weak, or both arms?
    synonyms: [weak legs, both legs weak, both arms weak, legs giving way]
    values: [no, yes]
    otherwise: no
    ask_if:
      muscle weakness: yes
  weakness worse with use:
    question: Does the weakness grow as you tire?
    synonyms: [weaker in the evening, muscles tire quickly]
    values: [no, yes]
    otherwise: no
    ask_if:
      muscle weakness: yes
  double vision:
    question: Do you see double?
    synonyms: [seeing double, diplopia]
    values: [no, yes]
  drooping eyelids:
    question: Is it hard to keep an eyelid open?
    synonyms: [droopy eyelids, heavy eyelids, can't open eyes, ptosis]
    values: [no, yes]
  slurred speech:
    question: Is your speech slurred?
    synonyms: [slurring, slurring words, trouble speaking, difficulty speaking]
    values: [no, yes]
  tired or painful jaw:
    question: Does your jaw ache or tire when you chew?
    synonyms: [jaw pain, weak jaw, tired jaw, trouble chewing]
    values: [no, yes]
  muscle spasms:
    question: Do you have spasms of the face, tongue, jaw or neck?
    synonyms: [spasms, twitching, neck spasm, twisted neck, locked jaw, lockjaw, can't open mouth, tongue sticking out]
    values: [no, yes]
  eyes rolling:
    question: Do your eyes roll or turn against your will?
    synonyms: [eyes rolling up, can't control eyes]
    values: [no, yes]
  seizure:
    question: Have you had a seizure?
    synonyms: [convulsions, epileptic fit]
    values: [no, yes]
  worse on exertion:
    question: Is it worse with effort, and better with rest?
    synonyms: [on exertion, with exercise, when I exercise, when walking, when I walk, climbing stairs, when I climb stairs, walking uphill, when I walk uphill, better with rest, goes away with rest, goes away when I rest]
    values: [no, yes]
  worse lying down:
    question: Is it worse when you lie down, and better when you sit up?
    synonyms: [lying down, when lying down, when I lie down, worse when I lie down, worse when lying down, lying flat, can't lie flat, better sitting up]
    values: [no, yes]
  worse after eating:
    question: Is it worse after eating?
    synonyms: [after eating, after meals, after food, after I eat, worse after meals]
    values: [no, yes]
  worse at night:
    question: Is it worse at night?
    synonyms: [at night, mostly at night, keeps me awake]
    values: [no, yes]
  worse with movement:
    question: Does moving make the pain worse?
    synonyms: [hurts to move, worse when I move]
    values: [no, yes]
  worse on straining:
    question: Is it worse when you lift, strain or cough?
    synonyms: [worse when lifting, when lifting, when I lift, when straining]
    values: [no, yes]
  worsening with less effort:
    question: Over the last two weeks, has less and less effort brought it on?
    synonyms: [comes on more easily]
    values: [no, yes]
  recent cold or virus:
    question: Did you have a cold or another virus in the weeks before this?
    synonyms: [recent cold, recent infection, recent virus, after a cold, cold last week, flu last week, just had a cold]
    values: [no, yes]
  contact with someone ill:
    question: Have you been near someone with the same symptoms?
    synonyms: [going around, going round, same symptoms]
    values: [no, yes]
  contact with an allergen:
    question: Did it start after something that you are allergic to?
    synonyms: [allergic reaction, bee sting, wasp sting, ate peanuts, ate nuts, after eating peanuts, after eating nuts, after eating shellfish]
    values: [no, yes]
  recent meal of tuna or similar fish:
    question: Did it start soon after eating tuna, mackerel or similar fish?
    synonyms: [tuna, mackerel, ate tuna, ate fish, after eating tuna, after eating fish]
    values: [no, yes]
  allergies:
    question: Are you prone to allergies?
    synonyms: [allergy, allergic, hay fever, hayfever, food allergy, nut allergy, peanut allergy]
    values: [no, yes]
  asthma:
    question: Do you have asthma, or use an inhaler?
    synonyms: [asthmatic, inhaler, use an inhaler]
    values: [no, yes]
  COPD:
    question: Do you have COPD (emphysema or chronic bronchitis)?
    synonyms: [emphysema, chronic bronchitis]
    values: [no, yes]
  cystic fibrosis:
    question: Do you have cystic fibrosis?
    values: [no, yes]
  heart disease:
    question: Have you had angina or a heart attack before?
    synonyms: [angina, previous heart attack, heart attack before, coronary disease, stent]
    values: [no, yes]
  heart failure:
    question: Do you have heart failure, or have you had fluid on the lungs?
    synonyms: [weak heart, fluid on the lungs]
    values: [no, yes]
  high blood pressure:
    question: Do you have high blood pressure?
    synonyms: [hypertension]
    values: [no, yes]
  diabetes:
    question: Do you have diabetes?
    synonyms: [diabetic, high blood sugar]
    values: [no, yes]
  earlier blood clot:
    question: Have you ever had a blood clot in a leg?
    synonyms: [blood clot, DVT, thrombosis]
    values: [no, yes]
  cancer:
    question: Do you have cancer?
    synonyms: [chemotherapy, chemo]
    values: [no, yes]
  recent surgery or bed rest:
    question: In the last month, have you had surgery or been laid up for days?
    synonyms: [surgery, operation, recent surgery, recent operation, bed rest]
    values: [no, yes]
  smoking:
    question: Do you smoke, or did you?
    synonyms: [smoker, ex-smoker, used to smoke, cigarettes]
    values: [no, yes]
  caffeine or stimulants:
    question: Do you take much coffee, energy drinks, decongestants or stimulant drugs?
    synonyms: [coffee, caffeine, energy drinks, stimulants, cocaine, decongestants]
    values: [no, yes]
  new antipsychotic or anti-sickness drug:
    question: Have you just started an antipsychotic or an anti-sickness medicine?
    synonyms: [antipsychotic, haloperidol, metoclopramide, anti-sickness medicine]
    values: [no, yes]
  risk of HIV:
    question: In recent months, have you had unprotected sex with new partners, or injected drugs?
    synonyms: [unprotected sex, shared needles, inject drugs]
    values: [no, yes]

diagnoses:
  common cold:
    code: J06.9
    base: -2.3
    cases: 151
    advice: Rest and drink enough. See a doctor if you get short of breath, or it lasts over ten days.
  flu:
    code: J11.1
    base: -3.8
    cases: 60
    advice: Rest at home, away from others. Call a doctor today if you are pregnant, over 65, chronically ill or short of breath.
  viral sore throat:
    code: J02.9
    base: -1.6
    cases: 132
    advice: Rest and drink enough. See a doctor if it lasts over a week, and at once if it is hard to swallow or breathe.
  laryngitis:
    code: J04.0
    base: -2.6
    cases: 47
    advice: Rest your voice. See a doctor if you are still hoarse after three weeks.
  middle ear infection:
    code: H66.9
    base: -2.3
    cases: 53
    advice: See a doctor within two days, or today for a baby, a high fever or swelling behind the ear.
  sinusitis:
    code: J01, J32
    base: -2.7
    cases: 72
    advice: See a doctor if it lasts over ten days, and at once for swelling around an eye or a severe headache.
  hay fever:
    code: J30
    base: -2.8
    cases: 39
    advice: Avoid what sets it off. A pharmacist can suggest treatment.
  bronchitis:
    code: J40
    base: -3.2
    cases: 59
    advice: Rest and drink enough. See a doctor if you are short of breath, or the cough lasts over three weeks.
  pneumonia:
    code: J18
    base: -3.2
    cases: 57
    advice: See a doctor today.
  asthma attack:
    code: J45
    base: -3.2
    cases: 43
    advice: Use your reliever inhaler. Call emergency services if it does not help, or you have none.
  COPD flare-up:
    code: J44.1
    base: -2.9
    cases: 30
    advice: Follow your action plan, and see a doctor today.
  bronchiectasis:
    code: J47
    base: -3.8
    cases: 31
    advice: See a doctor within a few days, or today if you cough up blood.
  tuberculosis:
    code: A15
    base: -3.3
    cases: 29
    advice: See a doctor within two days, and keep your distance from others until then.
  whooping cough:
    code: A37
    base: -3.4
    cases: 9
    advice: Call a doctor today. Keep away from babies and pregnant women.
  croup:
    code: J05.0
    base: -4.1
    cases: 8
    advice: Keep the child calm and upright, and call a doctor today. Noisy breathing at rest is an emergency.
  epiglottitis:
    code: J05.1
    base: -3.1
    cases: 41
    flag_at: 10%
    advice: Stay sitting up. Call emergency services now.
  spasm of the vocal cords:
    code: J38.5
    base: -3.3
    cases: 11
    advice: Call emergency services if breathing is still noisy or hard. If it has passed, see a doctor today.
  collapsed lung:
    code: J93
    base: -3.5
    cases: 23
    flag_at: 10%
    advice: Call emergency services now.
  blood clot in the lung:
    code: I26
    base: -2.8
    cases: 46
    flag_at: 10%
    advice: Call emergency services now.
  lung tumour:
    code: C34
    base: -3.5
    cases: 31
    advice: See a doctor this week. Only tests can tell, and other causes are commoner.
  broken rib:
    code: S22.3
    base: -4.9
    cases: 6
    advice: See a doctor today.
  heart attack:
    code: I21
    base: -2.5
    cases: 40
    flag_at: 5%
    advice: Call emergency services now. Do not drive yourself.
  unstable angina:
    code: I20.0
    base: -3.1
    cases: 44
    flag_at: 10%
    advice: Call emergency services now.
  stable angina:
    code: I20.8
    base: -3.1
    cases: 29
    advice: See a doctor today. Call emergency services if the pain comes at rest or lasts over five minutes.
  fluid on the lungs:
    code: J81
    base: -2.1
    cases: 48
    flag_at: 10%
    advice: Stay sitting up. Call emergency services now.
  pericarditis:
    code: I30
    base: -3.1
    cases: 41
    advice: "Go to an emergency department today: it takes an ECG to tell this from a heart attack."
  myocarditis:
    code: I51.4
    base: -3
    cases: 25
    advice: Go to an emergency department now, and avoid exertion.
  atrial fibrillation:
    code: I48
    base: -3.3
    cases: 40
    advice: See a doctor today. Call emergency services if you have chest pain, or feel faint or breathless.
  supraventricular tachycardia:
    code: I47.1
    base: -2.6
    cases: 43
    advice: Call emergency services if your heart is still racing or you feel faint. Otherwise see a doctor within days.
  acid reflux:
    code: K21
    base: -2.8
    cases: 65
    advice: Eat smaller meals, and not before bed. See a doctor if it lasts three weeks, and at once for black stools or blood in vomit.
  torn oesophagus:
    code: K22.3
    base: -3.2
    cases: 24
    advice: Eat and drink nothing. Call emergency services now.
  groin hernia:
    code: K40
    base: -2.6
    cases: 49
    advice: See a doctor this week, and at once if the lump turns hard or very painful, or you vomit.
  stomach bug:
    code: A09
    base: -2
    cases: 100
    advice: Drink often, in small sips. Get medical advice today for severe or one-sided pain, blood, little urine, or if it lasts over two days.
  tumour of the pancreas:
    code: C25
    base: -3.2
    cases: 41
    advice: See a doctor within two days. Only tests can tell, and other causes are commoner.
  anaphylaxis:
    code: T78.2
    base: -3
    cases: 56
    flag_at: 10%
    advice: Use an adrenaline injector if you have one. Call emergency services now.
  scombroid fish poisoning:
    code: T61.1
    base: -3
    cases: 30
    advice: Get medical advice now. Call emergency services if you wheeze, feel faint or your face swells.
  anaemia:
    code: D64.9
    base: -2.3
    cases: 90
    advice: See a doctor this week for a blood test, or today if your stools are black or bloody.
  fluid in the legs:
    code: R60.0
    base: -2.4
    cases: 54
    advice: See a doctor this week, or today if only one leg is swollen or you are short of breath.
  cluster headache:
    code: G44.0
    base: -2.8
    cases: 50
    advice: See a doctor within days. A first headache of this kind needs emergency care.
  panic attack:
    code: F41.0
    base: -3.2
    cases: 45
    advice: Sit down and breathe slowly. If this is the first time, or you have chest pain, get medical help now.
  myasthenia gravis:
    code: G70.0
    base: -3.5
    cases: 36
    advice: See a doctor today. Call emergency services if it began suddenly, or it is hard to breathe or swallow.
  Guillain-Barré syndrome:
    code: G61.0
    base: -3.1
    cases: 47
    flag_at: 10%
    advice: Go to an emergency department now.
  muscle spasms from a drug:
    code: G24.0
    base: -2.9
    cases: 49
    advice: Go to an emergency department now, and take your medicines with you.
  lupus:
    code: M32
    base: -3.4
    cases: 36
    advice: See a doctor this week. Only tests can tell.
  sarcoidosis:
    code: D86
    base: -2.4
    cases: 41
    advice: See a doctor this week, or today for a red, painful eye or a seizure.
  early HIV infection:
    code: B23.0
    base: -2.9
    cases: 67
    advice: Get an HIV test this week. Only a test can tell, and other infections feel the same.

rules:
  - id: heart-pressing
    if:
      pressing chest pain: yes
    alert: Heavy or tight chest pain can come from the heart. Call emergency services now.

  - id: heart-spreading
    if:
      pain spreading to arm or jaw: yes
    alert: Chest pain that spreads can come from the heart. Call emergency services now.

  - id: breathing
    if:
      struggling to breathe: yes
    alert: Struggling to breathe. Call emergency services now.

  - id: blood
    if:
      coughing up blood: yes
    alert: Coughing up blood. See a doctor today.

  - id: thunderclap
    if:
      sudden severe headache: yes
    alert: A sudden, severe headache can be bleeding in the head. Call emergency services now.

  - id: meningitis
    if:
      fever: yes
      stiff neck: yes
    alert: Fever with a stiff neck can be meningitis. Call emergency services now.

  - id: stroke
    if:
      weakness on one side: yes
    alert: Weakness on one side can be a stroke. Call emergency services now.

  - {id: R1, if: {face pain: yes}, then: common cold, points: 4.6, support: 108/2168, confidence: 108/226, counted: 76eed2, mined: 76eed2/4.6}

  - {id: R2, if: {contact with someone ill: yes}, then: common cold, points: 4.2, support: 103/2168, confidence: 103/257, counted: a0d58c, mined: a0d58c/4.2}

  - {id: R3, if: {sore throat: yes}, then: common cold, points: 4, support: 114/2168, confidence: 114/455, counted: c3e958, mined: c3e958/4}

  - {id: R4, if: {headache: yes}, then: common cold, points: 3.9, support: 148/2168, confidence: 148/513, counted: 6cd1c2, mined: 6cd1c2/3.9}

  - {id: R5, if: {sweating: yes}, then: common cold, points: 3.6, support: 88/2168, confidence: 88/281, counted: 108178, mined: 108178/3.6}

  - {id: R6, if: {phlegm: yes}, then: common cold, points: 3, support: 72/2168, confidence: 72/219, counted: a9f9f3, mined: afb924/3}

  - {id: R7, if: {muscle aches: yes}, then: common cold, points: 2.6, support: 91/2168, confidence: 91/232, counted: b0bd4f, mined: b0bd4f/2.6}

  - {id: R8, if: {runny or blocked nose: yes}, then: common cold, points: 2.5, support: 130/2168, confidence: 130/474, counted: 8f62f5, mined: 8f62f5/2.5}

  - {id: R9, if: {fever: yes}, then: common cold, points: 2.2, support: 105/2168, confidence: 105/511, counted: d9878c, mined: d9878c/2.2}

  - {id: R10, if: {headache: yes, cough: yes}, then: common cold, points: 2, support: 122/2168, confidence: 122/215, counted: b80629, mined: b80629/2}

  - {id: R11, if: {face pain: yes, sore throat: yes}, then: common cold, points: 1.7, support: 79/2168, confidence: 79/79, counted: 7dc1b0, mined: 7dc1b0/1.7}

  - {id: R12, if: {headache: yes, contact with someone ill: yes}, then: common cold, points: 1.6, support: 100/2168, confidence: 100/111, counted: 91598e, mined: 91598e/1.6}

  - {id: R13, if: {face pain: no}, then: common cold, points: -1.3, support: 43/2168, confidence: 43/1942, counted: 1596fc, mined: 1596fc/-1.3}

  - {id: R14, if: {headache: no}, then: common cold, points: -2.6, support: 3/2168, confidence: 3/1655, counted: e8eb21, mined: e8eb21/-2.6}

  - {id: R15, if: {tiredness: yes}, then: common cold, points: -4.9, support: 0/2168, confidence: 0/442, counted: 839a41, mined: 839a41/-4.9}

  - {id: R16, if: {exhaustion: yes}, then: flu, points: 5, support: 46/2168, confidence: 46/144, counted: 74d0ce, mined: 6c5607/5}

  - {id: R17, if: {headache: yes}, then: flu, points: 5, support: 60/2168, confidence: 60/513, counted: 88fe1c, mined: 88fe1c/5}

  - {id: R18, if: {chills: yes}, then: flu, points: 4.6, support: 37/2168, confidence: 37/103, counted: 0b1f1a, mined: 0b1f1a/4.6}

  - {id: R19, if: {loss of appetite: yes}, then: flu, points: 3.6, support: 30/2168, confidence: 30/179, counted: ab9042, mined: ab9042/3.6}

  - {id: R20, if: {sweating: yes}, then: flu, points: 3.5, support: 42/2168, confidence: 42/281, counted: a71de2, mined: a71de2/3.5}

  - {id: R21, if: {sore throat: yes}, then: flu, points: 3.4, support: 43/2168, confidence: 43/455, counted: 737313, mined: 737313/3.4}

  - {id: R22, if: {muscle aches: yes}, then: flu, points: 2.5, support: 45/2168, confidence: 45/232, counted: 75a23c, mined: 75a23c/2.5}

  - {id: R23, if: {fever: yes}, then: flu, points: 2.1, support: 49/2168, confidence: 49/511, counted: 385e7a, mined: 385e7a/2.1}

  - {id: R24, if: {cough: yes}, then: flu, points: 2.1, support: 46/2168, confidence: 46/771, counted: e0994e, mined: e0994e/2.1}

  - {id: R25, if: {runny or blocked nose: yes}, then: flu, points: 2, support: 31/2168, confidence: 31/474, counted: d712e8, mined: d712e8/2}

  - {id: R26, if: {exhaustion: yes, smoking: yes}, then: flu, points: 1.8, support: 36/2168, confidence: 36/36, counted: 554bc9, mined: d5b3f6/1.8}

  - {id: R27, if: {chills: yes, headache: yes}, then: flu, points: 1.4, support: 37/2168, confidence: 37/40, counted: 4901f2, mined: 4901f2/1.4}

  - {id: R28, if: {exhaustion: yes, cough: yes}, then: flu, points: 1.4, support: 34/2168, confidence: 34/34, counted: f18ab1, mined: 28e984/1.4}

  - {id: R29, if: {exhaustion: no}, then: flu, points: -1.8, support: 14/2168, confidence: 14/2024, counted: 1131e5, mined: baa76c/-1.8}

  - {id: R30, if: {muscle aches: no}, then: flu, points: -2.8, support: 15/2168, confidence: 15/1936, counted: 796a5f, mined: 796a5f/-2.8}

  - {id: R31, if: {contact with someone ill: yes}, then: viral sore throat, points: 4.5, support: 107/2168, confidence: 107/257, counted: aa9a27, mined: aa9a27/4.5}

  - {id: R32, if: {sore throat: yes}, then: viral sore throat, points: 4.5, support: 132/2168, confidence: 132/455, counted: 07e876, mined: 07e876/4.5}

  - {id: R33, if: {runny or blocked nose: yes}, then: viral sore throat, points: 2.8, support: 99/2168, confidence: 99/474, counted: eab08b, mined: eab08b/2.8}

  - {id: R34, if: {headache: no, sore throat: yes, chest pain: no}, then: viral sore throat, points: 1.7, support: 132/2168, confidence: 132/224, counted: 5b5385, mined: 5b5385/1.7}

  - {id: R35, if: {fever: yes}, then: viral sore throat, points: 1.2, support: 69/2168, confidence: 69/511, counted: bdca6a, mined: bdca6a/1.2}

  - {id: R36, if: {smoking: yes}, then: viral sore throat, points: 1, support: 78/2168, confidence: 78/650, counted: aa9710, mined: aa9710/1}

  - {id: R37, if: {contact with someone ill: no}, then: viral sore throat, points: -1.3, support: 25/2168, confidence: 25/1911, counted: 7432e1, mined: 7432e1/-1.3}

  - {id: R38, if: {headache: yes}, then: viral sore throat, points: -3, support: 0/2168, confidence: 0/513, counted: 8f7fc9, mined: 8f7fc9/-3}

  - {id: R39, if: {sore throat: no}, then: viral sore throat, points: -3.4, support: 0/2168, confidence: 0/1713, counted: 0ca45f, mined: 0ca45f/-3.4}

  - {id: R40, if: {hoarse voice: yes}, then: laryngitis, points: 6.5, support: 44/2168, confidence: 44/70, counted: 90ad2d, mined: 90ad2d/6.5}

  - {id: R41, if: {sore throat: yes}, then: laryngitis, points: 4.5, support: 47/2168, confidence: 47/455, counted: e5843a, mined: e5843a/4.5}

  - {id: R42, if: {sore throat: yes, recent cold or virus: yes}, then: laryngitis, points: 3.1, support: 27/2168, confidence: 27/27, counted: 73009a, mined: 73009a/3.1}

  - {id: R43, if: {recent cold or virus: yes}, then: laryngitis, points: 2.4, support: 27/2168, confidence: 27/200, counted: c5e5a7, mined: c5e5a7/2.4}

  - {id: R44, if: {fever: yes}, then: laryngitis, points: 2.1, support: 27/2168, confidence: 27/511, counted: 8d0fdb, mined: 8d0fdb/2.1}

  - {id: R45, if: {smoking: yes}, then: laryngitis, points: 1, support: 31/2168, confidence: 31/650, counted: 28fc94, mined: 28fc94/1}

  - {id: R46, if: {hoarse voice: no}, then: laryngitis, points: -1.3, support: 3/2168, confidence: 3/2098, counted: 4070ff, mined: 4070ff/-1.3}

  - {id: R47, if: {sore throat: no}, then: laryngitis, points: -2.1, support: 0/2168, confidence: 0/1713, counted: 51f393, mined: 51f393/-2.1}

  - {id: R48, if: {earache: yes}, then: middle ear infection, points: 6.9, support: 53/2168, confidence: 53/53, counted: 1c8814, mined: 1c8814/6.9}

  - {id: R49, if: {irritability: yes}, then: middle ear infection, points: 3.7, support: 32/2168, confidence: 32/32, counted: e52ef7, mined: e52ef7/3.7}

  - {id: R50, if: {runny or blocked nose: yes}, then: middle ear infection, points: 2.2, support: 29/2168, confidence: 29/474, counted: 030421, mined: 030421/2.2}

  - {id: R51, if: {fever: yes}, then: middle ear infection, points: 1.7, support: 31/2168, confidence: 31/511, counted: b26924, mined: b26924/1.7}

  - {id: R52, if: {earache: no}, then: middle ear infection, points: -3, support: 0/2168, confidence: 0/2115, counted: d4aaf5, mined: d4aaf5/-3}

  - {id: R53, if: {face pain: yes}, then: sinusitis, points: 4.8, support: 72/2168, confidence: 72/226, counted: d12b88, mined: d12b88/4.8}

  - {id: R54, if: {allergies: yes}, then: sinusitis, points: 4.6, support: 58/2168, confidence: 58/174, counted: efbde2, mined: efbde2/4.6}

  - {id: R55, if: {thick nasal discharge: yes}, then: sinusitis, points: 4.5, support: 47/2168, confidence: 47/47, counted: b8641b, mined: ada3df/4.5}

  - {id: R56, if: {eye pain: yes}, then: sinusitis, points: 4.5, support: 53/2168, confidence: 53/98, counted: dd7f9c, mined: dd7f9c/4.5}

  - {id: R57, if: {loss of smell: yes}, then: sinusitis, points: 4.4, support: 57/2168, confidence: 57/57, counted: b8c266, mined: b8c266/4.4}

  - {id: R58, if: {asthma: yes}, then: sinusitis, points: 3.2, support: 65/2168, confidence: 65/279, counted: 31a2c5, mined: 31a2c5/3.2}

  - {id: R59, if: {recent cold or virus: yes}, then: sinusitis, points: 2.8, support: 47/2168, confidence: 47/200, counted: 6628b7, mined: 6628b7/2.8}

  - {id: R60, if: {runny or blocked nose: yes}, then: sinusitis, points: 2.7, support: 69/2168, confidence: 69/474, counted: f32835, mined: f32835/2.7}

  - {id: R61, if: {face pain: yes, asthma: yes}, then: sinusitis, points: 2.7, support: 65/2168, confidence: 65/65, counted: 917012, mined: 917012/2.7}

  - {id: R62, if: {headache: yes}, then: sinusitis, points: 2.6, support: 54/2168, confidence: 54/513, counted: 6e2cba, mined: 6e2cba/2.6}

  - {id: R63, if: {cough: yes}, then: sinusitis, points: 1.4, support: 62/2168, confidence: 62/771, counted: 4cde16, mined: 4cde16/1.4}

  - {id: R64, if: {headache: no}, then: sinusitis, points: -1.2, support: 18/2168, confidence: 18/1655, counted: 3f5d9f, mined: 3f5d9f/-1.2}

  - {id: R65, if: {smoking: no}, then: sinusitis, points: -1.5, support: 23/2168, confidence: 23/1518, counted: fe41d6, mined: fe41d6/-1.5}

  - {id: R66, if: {asthma: no}, then: sinusitis, points: -1.9, support: 7/2168, confidence: 7/1889, counted: 3e4cbd, mined: 3e4cbd/-1.9}

  - {id: R67, if: {face pain: no}, then: sinusitis, points: -3.8, support: 0/2168, confidence: 0/1942, counted: e5f4a8, mined: e5f4a8/-3.8}

  - {id: R68, if: {itchy nose or throat: yes}, then: hay fever, points: 6.4, support: 34/2168, confidence: 34/34, counted: 9a5e68, mined: 9a5e68/6.4}

  - {id: R69, if: {itchy eyes: yes}, then: hay fever, points: 4.8, support: 28/2168, confidence: 28/28, counted: 622329, mined: 622329/4.8}

  - {id: R70, if: {allergies: yes}, then: hay fever, points: 4, support: 31/2168, confidence: 31/174, counted: d2fd11, mined: d2fd11/4}

  - {id: R71, if: {asthma: yes}, then: hay fever, points: 2.5, support: 27/2168, confidence: 27/279, counted: b684fb, mined: b684fb/2.5}

  - {id: R72, if: {runny or blocked nose: yes, asthma: yes}, then: hay fever, points: 2.4, support: 21/2168, confidence: 21/94, counted: f35cc1, mined: f35cc1/2.4}

  - {id: R73, if: {runny or blocked nose: yes}, then: hay fever, points: 2.4, support: 32/2168, confidence: 32/474, counted: 269f58, mined: 269f58/2.4}

  - {id: R74, if: {face pain: no, runny or blocked nose: yes, allergies: yes}, then: hay fever, points: 1.7, support: 25/2168, confidence: 25/25, counted: b6b0aa, mined: b6b0aa/1.7}

  - {id: R75, if: {itchy nose or throat: no}, then: hay fever, points: -1.3, support: 5/2168, confidence: 5/2134, counted: ec2313, mined: ec2313/-1.3}

  - {id: R76, if: {worse at night: yes}, then: bronchitis, points: 4.8, support: 33/2168, confidence: 33/73, counted: 848d54, mined: 848d54/4.8}

  - {id: R77, if: {burning chest pain: yes}, then: bronchitis, points: 4.3, support: 42/2168, confidence: 42/76, counted: d618a1, mined: 834f5a/4.3}

  - {id: R78, if: {phlegm: yes}, then: bronchitis, points: 3.9, support: 47/2168, confidence: 47/219, counted: 6d68cd, mined: 34d182/3.9}

  - {id: R79, if: {chest pain: yes}, then: bronchitis, points: 3.9, support: 58/2168, confidence: 58/553, counted: d2c3f7, mined: d2c3f7/3.9}

  - {id: R80, if: {COPD: yes}, then: bronchitis, points: 3.6, support: 48/2168, confidence: 48/179, counted: 9ca87a, mined: 9ca87a/3.6}

  - {id: R81, if: {sore throat: yes}, then: bronchitis, points: 3.6, support: 31/2168, confidence: 31/455, counted: 5b4cf2, mined: 5b4cf2/3.6}

  - {id: R82, if: {cough: yes}, then: bronchitis, points: 2.5, support: 59/2168, confidence: 59/771, counted: 406c01, mined: 406c01/2.5}

  - {id: R83, if: {wheezing: yes}, then: bronchitis, points: 2.4, support: 37/2168, confidence: 37/145, counted: 813828, mined: 813828/2.4}

  - {id: R84, if: {fever: yes}, then: bronchitis, points: 1.9, support: 38/2168, confidence: 38/511, counted: 597d3b, mined: 597d3b/1.9}

  - {id: R85, if: {wheezing: yes, chest pain: yes}, then: bronchitis, points: 1.8, support: 37/2168, confidence: 37/37, counted: 9b2144, mined: 9b2144/1.8}

  - {id: R86, if: {fever: yes, loss of appetite: no, COPD: yes}, then: bronchitis, points: 1.4, support: 31/2168, confidence: 31/35, counted: b48bcc, mined: b48bcc/1.4}

  - {id: R87, if: {sore throat: yes, cough: yes, chest pain: yes}, then: bronchitis, points: 0.8, support: 31/2168, confidence: 31/31, counted: 98e2b7, mined: 98e2b7/0.8}

  - {id: R88, if: {upper back pain: no}, then: bronchitis, points: -2.2, support: 15/2168, confidence: 15/1775, counted: dd4f2f, mined: dd4f2f/-2.2}

  - {id: R89, if: {chest pain: no}, then: bronchitis, points: -2.6, support: 1/2168, confidence: 1/1615, counted: b1bf12, mined: b1bf12/-2.6}

  - {id: R90, if: {cough: no}, then: bronchitis, points: -3.2, support: 0/2168, confidence: 0/1397, counted: 3db23f, mined: 3db23f/-3.2}

  - {id: R91, if: {loss of appetite: yes}, then: pneumonia, points: 5.8, support: 47/2168, confidence: 47/179, counted: 7b97aa, mined: 7b97aa/5.8}

  - {id: R92, if: {phlegm: yes}, then: pneumonia, points: 5.2, support: 51/2168, confidence: 51/219, counted: c747fe, mined: a73f2c/5.2}

  - {id: R93, if: {muscle aches: yes, chest pain: yes}, then: pneumonia, points: 4.6, support: 40/2168, confidence: 40/40, counted: 430ed7, mined: 430ed7/4.6}

  - {id: R94, if: {worse at night: yes}, then: pneumonia, points: 4.3, support: 36/2168, confidence: 36/73, counted: e6ad91, mined: e6ad91/4.3}

  - {id: R95, if: {heart failure: yes}, then: pneumonia, points: 4.3, support: 40/2168, confidence: 40/129, counted: ea8e96, mined: ea8e96/4.3}

  - {id: R96, if: {chills: yes}, then: pneumonia, points: 4.1, support: 45/2168, confidence: 45/103, counted: e8ae96, mined: e8ae96/4.1}

  - {id: R97, if: {cough: yes}, then: pneumonia, points: 3, support: 57/2168, confidence: 57/771, counted: cbbfae, mined: cbbfae/3}

  - {id: R98, if: {coughing up blood: yes}, then: pneumonia, points: 2.8, support: 24/2168, confidence: 24/116, counted: c993ff, mined: 9f1aca/2.8}

  - {id: R99, if: {COPD: yes}, then: pneumonia, points: 2.6, support: 43/2168, confidence: 43/179, counted: 79b343, mined: 79b343/2.6}

  - {id: R100, if: {chest pain: yes}, then: pneumonia, points: 2.5, support: 56/2168, confidence: 56/553, counted: 19d856, mined: 19d856/2.5}

  - {id: R101, if: {asthma: yes}, then: pneumonia, points: 2.4, support: 30/2168, confidence: 30/279, counted: ce47d5, mined: ce47d5/2.4}

  - {id: R102, if: {chills: yes, chest pain: yes}, then: pneumonia, points: 2.2, support: 44/2168, confidence: 44/44, counted: 71b6d1, mined: 71b6d1/2.2}

  - {id: R103, if: {loss of appetite: yes, phlegm: yes}, then: pneumonia, points: 1.2, support: 44/2168, confidence: 44/44, counted: b5dd04, mined: 9e43c0/1.2}

  - {id: R104, if: {chills: no}, then: pneumonia, points: -3.1, support: 12/2168, confidence: 12/2065, counted: b438c9, mined: b438c9/-3.1}

  - {id: R105, if: {chest pain: no}, then: pneumonia, points: -4.5, support: 1/2168, confidence: 1/1615, counted: c9367e, mined: c9367e/-4.5}

  - {id: R106, if: {allergies: yes}, then: asthma attack, points: 4.8, support: 34/2168, confidence: 34/174, counted: c0c032, mined: c0c032/4.8}

  - {id: R107, if: {asthma: yes}, then: asthma attack, points: 4, support: 43/2168, confidence: 43/279, counted: 1ea9ab, mined: 1ea9ab/4}

  - {id: R108, if: {recent cold or virus: yes}, then: asthma attack, points: 3.6, support: 35/2168, confidence: 35/200, counted: 89c8ac, mined: 89c8ac/3.6}

  - {id: R109, if: {wheezing: yes}, then: asthma attack, points: 3, support: 36/2168, confidence: 36/145, counted: 8e0ce1, mined: 8e0ce1/3}

  - {id: R110, if: {wheezing: yes, asthma: yes}, then: asthma attack, points: 2.2, support: 36/2168, confidence: 36/36, counted: c4bb17, mined: c4bb17/2.2}

  - {id: R111, if: {cough: yes}, then: asthma attack, points: 1.7, support: 36/2168, confidence: 36/771, counted: 9f88d1, mined: 9f88d1/1.7}

  - {id: R112, if: {shortness of breath: yes}, then: asthma attack, points: 1.3, support: 36/2168, confidence: 36/793, counted: bc64ee, mined: bc64ee/1.3}

  - {id: R113, if: {cough: yes, shortness of breath: yes, recent cold or virus: yes}, then: asthma attack, points: 0.3, support: 24/2168, confidence: 24/24, counted: 62c644, mined: 62c644/0.3}

  - {id: R114, if: {recent cold or virus: no}, then: asthma attack, points: -1.3, support: 8/2168, confidence: 8/1968, counted: 17d065, mined: 17d065/-1.3}

  - {id: R115, if: {shortness of breath: no}, then: asthma attack, points: -1.7, support: 7/2168, confidence: 7/1375, counted: dcfce7, mined: dcfce7/-1.7}

  - {id: R116, if: {asthma: no}, then: asthma attack, points: -2.1, support: 0/2168, confidence: 0/1889, counted: ef115d, mined: ef115d/-2.1}

  - {id: R117, if: {COPD: yes}, then: COPD flare-up, points: 4.1, support: 30/2168, confidence: 30/179, counted: 62923f, mined: 62923f/4.1}

  - {id: R118, if: {wheezing: yes}, then: COPD flare-up, points: 3.8, support: 27/2168, confidence: 27/145, counted: 05c9ad, mined: 05c9ad/3.8}

  - {id: R119, if: {phlegm: yes}, then: COPD flare-up, points: 2.8, support: 22/2168, confidence: 22/219, counted: b17262, mined: c2c8fb/2.8}

  - {id: R120, if: {chest pain: no, COPD: yes, smoking: yes}, then: COPD flare-up, points: 2.4, support: 22/2168, confidence: 22/23, counted: dabb5a, mined: dabb5a/2.4}

  - {id: R121, if: {cough: yes}, then: COPD flare-up, points: 1.7, support: 29/2168, confidence: 29/771, counted: 971240, mined: 971240/1.7}

  - {id: R122, if: {wheezing: yes, chest pain: no, COPD: yes}, then: COPD flare-up, points: 1.4, support: 27/2168, confidence: 27/27, counted: 0a9c7b, mined: 0a9c7b/1.4}

  - {id: R123, if: {cough: no}, then: COPD flare-up, points: -1.9, support: 1/2168, confidence: 1/1397, counted: d2898f, mined: d2898f/-1.9}

  - {id: R124, if: {COPD: no}, then: COPD flare-up, points: -2.2, support: 0/2168, confidence: 0/1989, counted: 4d814d, mined: 4d814d/-2.2}

  - {id: R125, if: {upper back pain: yes}, then: COPD flare-up, points: -2.4, support: 0/2168, confidence: 0/393, counted: 081224, mined: 081224/-2.4}

  - {id: R126, if: {cystic fibrosis: yes}, then: bronchiectasis, points: 6.8, support: 28/2168, confidence: 28/28, counted: 2fd7be, mined: 2fd7be/6.8}

  - {id: R127, if: {phlegm: yes}, then: bronchiectasis, points: 3.7, support: 27/2168, confidence: 27/219, counted: 9aac73, mined: fcb30d/3.7}

  - {id: R128, if: {coughing up blood: yes}, then: bronchiectasis, points: 3.4, support: 19/2168, confidence: 19/116, counted: 5f0f49, mined: dd1e04/3.4}

  - {id: R129, if: {COPD: yes}, then: bronchiectasis, points: 3.1, support: 16/2168, confidence: 16/179, counted: 330143, mined: 330143/3.1}

  - {id: R130, if: {asthma: yes}, then: bronchiectasis, points: 3, support: 23/2168, confidence: 23/279, counted: 6c2ce9, mined: 6c2ce9/3}

  - {id: R131, if: {phlegm: yes, chest pain: no, asthma: yes}, then: bronchiectasis, points: 2.1, support: 22/2168, confidence: 22/22, counted: 866065, mined: 2fee87/2.1}

  - {id: R132, if: {cough: yes}, then: bronchiectasis, points: 1.6, support: 31/2168, confidence: 31/771, counted: 374dde, mined: 374dde/1.6}

  - {id: R133, if: {weight loss: yes}, then: tuberculosis, points: 3.6, support: 13/2168, confidence: 13/111, counted: 2574f6, mined: 2574f6/3.6}

  - {id: R134, if: {diabetes: yes}, then: tuberculosis, points: 3.5, support: 22/2168, confidence: 22/202, counted: ea6c49, mined: ea6c49/3.5}

  - {id: R135, if: {coughing up blood: yes}, then: tuberculosis, points: 3.5, support: 18/2168, confidence: 18/116, counted: 9174ce, mined: 864b79/3.5}

  - {id: R136, if: {risk of HIV: yes}, then: tuberculosis, points: 2.9, support: 15/2168, confidence: 15/79, counted: 90dfb3, mined: 90dfb3/2.9}

  - {id: R137, if: {fever: yes}, then: tuberculosis, points: 2.8, support: 25/2168, confidence: 25/511, counted: 9bf33f, mined: 9bf33f/2.8}

  - {id: R138, if: {cough: yes, diabetes: yes}, then: tuberculosis, points: 2.2, support: 22/2168, confidence: 22/36, counted: 26bcf4, mined: 26bcf4/2.2}

  - {id: R139, if: {cough: yes}, then: tuberculosis, points: 1.6, support: 29/2168, confidence: 29/771, counted: 0e214b, mined: 0e214b/1.6}

  - {id: R140, if: {cough: yes, shortness of breath: yes}, then: tuberculosis, points: 1.5, support: 20/2168, confidence: 20/216, counted: 224520, mined: 224520/1.5}

  - {id: R141, if: {cough: yes, risk of HIV: yes}, then: tuberculosis, points: 0.8, support: 15/2168, confidence: 15/15, counted: 22de73, mined: 22de73/0.8}

  - {id: R142, if: {fever: yes, weight loss: yes, cough: yes}, then: tuberculosis, points: 0.7, support: 11/2168, confidence: 11/11, counted: d079e7, mined: d079e7/0.7}

  - {id: R143, if: {fever: yes, coughing up blood: yes, chest pain: no}, then: tuberculosis, points: 0.6, support: 14/2168, confidence: 14/14, counted: 9eb97b, mined: 6ad3f3/0.6}

  - {id: R144, if: {smoking: yes}, then: tuberculosis, points: -1.9, support: 0/2168, confidence: 0/650, counted: d2691d, mined: d2691d/-1.9}

  - {id: R145, if: {cough: no}, then: tuberculosis, points: -2.2, support: 0/2168, confidence: 0/1397, counted: e81ff7, mined: e81ff7/-2.2}

  - {id: R146, if: {vomiting after coughing: yes}, then: whooping cough, points: 7.9, support: 9/2168, confidence: 9/9, counted: e772df, mined: 22990f/7.9}

  - {id: R147, if: {noisy breathing in: yes}, then: whooping cough, points: 5.5, support: 4/2168, confidence: 4/85, counted: 8056a0, mined: 8056a0/5.5}

  - {id: R148, if: {contact with someone ill: yes}, then: whooping cough, points: 3, support: 7/2168, confidence: 7/257, counted: 937c67, mined: 937c67/3}

  - {id: R149, if: {vomiting after coughing: no}, then: whooping cough, points: -2.2, support: 0/2168, confidence: 0/2159, counted: 2425ab, mined: d36fc9/-2.2}

  - {id: R150, if: {cough: no}, then: whooping cough, points: -2.6, support: 0/2168, confidence: 0/1397, counted: 61af86, mined: 61af86/-2.6}

  - {id: R151, if: {noisy breathing in: yes}, then: croup, points: 5.6, support: 7/2168, confidence: 7/85, counted: 26a923, mined: 26a923/5.6}

  - {id: R152, if: {barking cough: yes}, then: croup, points: 5.1, support: 6/2168, confidence: 6/6, counted: 6ba073, mined: ad3ed6/5.1}

  - {id: R153, if: {worse at night: yes}, then: croup, points: 4, support: 4/2168, confidence: 4/73, counted: 23fcd9, mined: 23fcd9/4}

  - {id: R154, if: {drooling: yes}, then: croup, points: 3.9, support: 6/2168, confidence: 6/38, counted: 09bbbd, mined: 09bbbd/3.9}

  - {id: R155, if: {cough: yes, noisy breathing in: yes}, then: croup, points: 3.1, support: 5/2168, confidence: 5/9, counted: e7a0b2, mined: e7a0b2/3.1}

  - {id: R156, if: {fever: yes}, then: croup, points: 2, support: 5/2168, confidence: 5/511, counted: 0b05f7, mined: 0b05f7/2}

  - {id: R157, if: {sore throat: no, drooling: yes}, then: croup, points: 1.9, support: 6/2168, confidence: 6/6, counted: 473f05, mined: 473f05/1.9}

  - {id: R158, if: {cough: yes}, then: croup, points: 1.4, support: 6/2168, confidence: 6/771, counted: 50fcc6, mined: 50fcc6/1.4}

  - {id: R159, if: {drooling: no}, then: croup, points: -2, support: 2/2168, confidence: 2/2130, counted: d3e15b, mined: d3e15b/-2}

  - {id: R160, if: {sore throat: yes}, then: epiglottitis, points: 5.2, support: 41/2168, confidence: 41/455, counted: f71ab5, mined: f71ab5/5.2}

  - {id: R161, if: {trouble swallowing: yes}, then: epiglottitis, points: 4.8, support: 31/2168, confidence: 31/54, counted: ac7f35, mined: ac7f35/4.8}

  - {id: R162, if: {hoarse voice: yes}, then: epiglottitis, points: 4.5, support: 26/2168, confidence: 26/70, counted: 4db0ed, mined: 4db0ed/4.5}

  - {id: R163, if: {caffeine or stimulants: yes}, then: epiglottitis, points: 4.5, support: 25/2168, confidence: 25/102, counted: 3db17e, mined: 3db17e/4.5}

  - {id: R164, if: {drooling: yes}, then: epiglottitis, points: 4.3, support: 32/2168, confidence: 32/38, counted: 037f8d, mined: 037f8d/4.3}

  - {id: R165, if: {noisy breathing in: yes}, then: epiglottitis, points: 4.2, support: 31/2168, confidence: 31/85, counted: 332054, mined: 332054/4.2}

  - {id: R166, if: {sore throat: yes, shortness of breath: yes}, then: epiglottitis, points: 3.8, support: 31/2168, confidence: 31/57, counted: 4f0243, mined: 4f0243/3.8}

  - {id: R167, if: {high blood pressure: yes}, then: epiglottitis, points: 2.9, support: 24/2168, confidence: 24/204, counted: bb50a1, mined: bb50a1/2.9}

  - {id: R168, if: {diabetes: yes}, then: epiglottitis, points: 2.5, support: 25/2168, confidence: 25/202, counted: baad8d, mined: baad8d/2.5}

  - {id: R169, if: {fever: yes}, then: epiglottitis, points: 1.4, support: 29/2168, confidence: 29/511, counted: 0e765c, mined: 0e765c/1.4}

  - {id: R170, if: {cough: yes}, then: epiglottitis, points: -2.2, support: 0/2168, confidence: 0/771, counted: 28202b, mined: 28202b/-2.2}

  - {id: R171, if: {noisy breathing in: no}, then: epiglottitis, points: -2.4, support: 10/2168, confidence: 10/2083, counted: 3ab4b0, mined: 3ab4b0/-2.4}

  - {id: R172, if: {sore throat: no}, then: epiglottitis, points: -2.7, support: 0/2168, confidence: 0/1713, counted: 420e7b, mined: 420e7b/-2.7}

  - {id: R173, if: {noisy breathing in: yes}, then: spasm of the vocal cords, points: 6.3, support: 11/2168, confidence: 11/85, counted: 8763b3, mined: 8763b3/6.3}

  - {id: R174, if: {recent cold or virus: yes}, then: spasm of the vocal cords, points: 3.4, support: 4/2168, confidence: 4/200, counted: 3d4cd0, mined: 3d4cd0/3.4}

  - {id: R175, if: {noisy breathing in: yes, asthma: yes}, then: spasm of the vocal cords, points: 2.1, support: 6/2168, confidence: 6/7, counted: 63d146, mined: 63d146/2.1}

  - {id: R176, if: {noisy breathing in: yes, recent cold or virus: yes}, then: spasm of the vocal cords, points: 0.6, support: 4/2168, confidence: 4/4, counted: 741fcc, mined: 741fcc/0.6}

  - {id: R177, if: {noisy breathing in: no}, then: spasm of the vocal cords, points: -2.1, support: 0/2168, confidence: 0/2083, counted: 8cf7de, mined: 8cf7de/-2.1}

  - {id: R178, if: {shortness of breath: yes}, then: spasm of the vocal cords, points: -2.4, support: 0/2168, confidence: 0/793, counted: f5d712, mined: f5d712/-2.4}

  - {id: R179, if: {pain on breathing in: yes}, then: collapsed lung, points: 4.5, support: 22/2168, confidence: 22/117, counted: 59e4ad, mined: 59e4ad/4.5}

  - {id: R180, if: {chest pain at rest: yes}, then: collapsed lung, points: 3.9, support: 10/2168, confidence: 10/41, counted: 3c3a0a, mined: 7a72de/3.9}

  - {id: R181, if: {COPD: yes}, then: collapsed lung, points: 3.2, support: 15/2168, confidence: 15/179, counted: 133e91, mined: 133e91/3.2}

  - {id: R182, if: {sudden chest pain: yes}, then: collapsed lung, points: 2.9, support: 22/2168, confidence: 22/228, counted: fc0f76, mined: d2655d/2.9}

  - {id: R183, if: {chest pain: yes}, then: collapsed lung, points: 2.8, support: 23/2168, confidence: 23/553, counted: a2d30a, mined: a2d30a/2.8}

  - {id: R184, if: {upper back pain: no, pain on breathing in: yes}, then: collapsed lung, points: 2.6, support: 22/2168, confidence: 22/23, counted: 9d3f2f, mined: 9d3f2f/2.6}

  - {id: R185, if: {stabbing chest pain: yes}, then: collapsed lung, points: 2, support: 18/2168, confidence: 18/209, counted: 84b4ae, mined: a16d6a/2}

  - {id: R186, if: {worse on exertion: yes}, then: collapsed lung, points: 1.8, support: 8/2168, confidence: 8/149, counted: 0a9abb, mined: 0a9abb/1.8}

  - {id: R187, if: {chest pain: yes, worse on exertion: yes, COPD: yes}, then: collapsed lung, points: 0.3, support: 5/2168, confidence: 5/5, counted: 0c8531, mined: 0c8531/0.3}

  - {id: R188, if: {upper back pain: yes}, then: collapsed lung, points: -2.1, support: 0/2168, confidence: 0/393, counted: 1c318a, mined: 1c318a/-2.1}

  - {id: R189, if: {sudden chest pain: no}, then: collapsed lung, points: -2.1, support: 1/2168, confidence: 1/1940, counted: 83b920, mined: 159481/-2.1}

  - {id: R190, if: {swollen legs: yes}, then: blood clot in the lung, points: 5.1, support: 46/2168, confidence: 46/148, counted: 1b2d50, mined: 1b2d50/5.1}

  - {id: R191, if: {fainting: yes}, then: blood clot in the lung, points: 4.9, support: 34/2168, confidence: 34/65, counted: 47cd1b, mined: 47cd1b/4.9}

  - {id: R192, if: {recent surgery or bed rest: yes}, then: blood clot in the lung, points: 4.1, support: 46/2168, confidence: 46/73, counted: 00b59b, mined: 00b59b/4.1}

  - {id: R193, if: {cancer: yes}, then: blood clot in the lung, points: 3.3, support: 30/2168, confidence: 30/35, counted: a47ff6, mined: a47ff6/3.3}

  - {id: R194, if: {cough: yes, chest pain: yes}, then: blood clot in the lung, points: 3.3, support: 27/2168, confidence: 27/203, counted: 1dcb57, mined: 1dcb57/3.3}

  - {id: R195, if: {earlier blood clot: yes}, then: blood clot in the lung, points: 3.2, support: 33/2168, confidence: 33/67, counted: a6ae86, mined: a6ae86/3.2}

  - {id: R196, if: {coughing up blood: yes}, then: blood clot in the lung, points: 3.1, support: 27/2168, confidence: 27/116, counted: ebf3db, mined: a9d0bd/3.1}

  - {id: R197, if: {pain on breathing in: yes}, then: blood clot in the lung, points: 2.8, support: 36/2168, confidence: 36/117, counted: f07e1f, mined: f07e1f/2.8}

  - {id: R198, if: {stabbing chest pain: yes}, then: blood clot in the lung, points: 2.2, support: 33/2168, confidence: 33/209, counted: 3bd4c2, mined: 2a8dc0/2.2}

  - {id: R199, if: {chest pain: yes, swollen legs: yes}, then: blood clot in the lung, points: 2.1, support: 46/2168, confidence: 46/94, counted: ca5e09, mined: ca5e09/2.1}

  - {id: R200, if: {upper back pain: yes}, then: blood clot in the lung, points: 1.8, support: 46/2168, confidence: 46/393, counted: 3b6a86, mined: 3b6a86/1.8}

  - {id: R201, if: {recent surgery or bed rest: no}, then: blood clot in the lung, points: -2.6, support: 0/2168, confidence: 0/2095, counted: 78e6df, mined: 78e6df/-2.6}

  - {id: R202, if: {swollen legs: no}, then: blood clot in the lung, points: -2.8, support: 0/2168, confidence: 0/2020, counted: ba570a, mined: ba570a/-2.8}

  - {id: R203, if: {chest pain: no}, then: blood clot in the lung, points: -3.1, support: 0/2168, confidence: 0/1615, counted: e2cc53, mined: e2cc53/-3.1}

  - {id: R204, if: {coughing up blood: yes}, then: lung tumour, points: 4.5, support: 28/2168, confidence: 28/116, counted: ab604d, mined: 253d52/4.5}

  - {id: R205, if: {loss of appetite: yes}, then: lung tumour, points: 3.9, support: 14/2168, confidence: 14/179, counted: 84761a, mined: 84761a/3.9}

  - {id: R206, if: {weight loss: yes}, then: lung tumour, points: 3.7, support: 23/2168, confidence: 23/111, counted: f2b6c7, mined: f2b6c7/3.7}

  - {id: R207, if: {cough: yes}, then: lung tumour, points: 2.7, support: 30/2168, confidence: 30/771, counted: bdc5f4, mined: bdc5f4/2.7}

  - {id: R208, if: {tiredness: yes, cough: yes}, then: lung tumour, points: 2.6, support: 20/2168, confidence: 20/109, counted: cb14e4, mined: cb14e4/2.6}

  - {id: R209, if: {chest pain: yes}, then: lung tumour, points: 2.2, support: 28/2168, confidence: 28/553, counted: 625aea, mined: 625aea/2.2}

  - {id: R210, if: {stabbing chest pain: yes}, then: lung tumour, points: 2.1, support: 19/2168, confidence: 19/209, counted: ef22cf, mined: 8f0d39/2.1}

  - {id: R211, if: {weight loss: yes, chest pain: yes}, then: lung tumour, points: 1.7, support: 20/2168, confidence: 20/20, counted: fc3ba2, mined: fc3ba2/1.7}

  - {id: R212, if: {smoking: yes}, then: lung tumour, points: 1.5, support: 31/2168, confidence: 31/650, counted: f57428, mined: f57428/1.5}

  - {id: R213, if: {upper back pain: yes}, then: lung tumour, points: 1.2, support: 28/2168, confidence: 28/393, counted: 8cbaf6, mined: 8cbaf6/1.2}

  - {id: R214, if: {coughing up blood: yes, smoking: yes}, then: lung tumour, points: 0.7, support: 28/2168, confidence: 28/39, counted: 5e9cb4, mined: dbb17e/0.7}

  - {id: R215, if: {tiredness: yes, phlegm: no, stabbing chest pain: yes}, then: lung tumour, points: 0.7, support: 14/2168, confidence: 14/26, counted: 67320c, mined: 6cc397/0.7}

  - {id: R216, if: {weight loss: no}, then: lung tumour, points: -1.6, support: 8/2168, confidence: 8/2057, counted: 4d593d, mined: 4d593d/-1.6}

  - {id: R217, if: {chest pain: no}, then: lung tumour, points: -2.3, support: 3/2168, confidence: 3/1615, counted: 87a0a6, mined: 87a0a6/-2.3}

  - {id: R218, if: {smoking: no}, then: lung tumour, points: -2.5, support: 0/2168, confidence: 0/1518, counted: 33565d, mined: 33565d/-2.5}

  - {id: R219, if: {worse with movement: yes}, then: broken rib, points: 8.2, support: 6/2168, confidence: 6/6, counted: d7be94, mined: d7be94/8.2}

  - {id: R220, if: {sudden chest pain: yes}, then: broken rib, points: 3.6, support: 6/2168, confidence: 6/228, counted: cad9d0, mined: c0cd5f/3.6}

  - {id: R221, if: {pain on breathing in: yes}, then: broken rib, points: 2.8, support: 6/2168, confidence: 6/117, counted: 64fc47, mined: 64fc47/2.8}

  - {id: R222, if: {chest pain: yes}, then: broken rib, points: 2.7, support: 6/2168, confidence: 6/553, counted: 581f64, mined: 581f64/2.7}

  - {id: R223, if: {cancer: yes}, then: broken rib, points: 2.6, support: 5/2168, confidence: 5/35, counted: 046ff8, mined: 046ff8/2.6}

  - {id: R224, if: {upper back pain: yes}, then: broken rib, points: 2.3, support: 6/2168, confidence: 6/393, counted: b41117, mined: b41117/2.3}

  - {id: R225, if: {stabbing chest pain: yes}, then: broken rib, points: 1.8, support: 4/2168, confidence: 4/209, counted: 443504, mined: 52b047/1.8}

  - {id: R226, if: {worse with movement: no}, then: broken rib, points: -2.1, support: 0/2168, confidence: 0/2162, counted: ee55f8, mined: ee55f8/-2.1}

  - {id: R227, if: {cough: no}, then: broken rib, points: -3.1, support: 0/2168, confidence: 0/1397, counted: d72ca3, mined: d72ca3/-3.1}

  - {id: R228, if: {pain spreading to arm or jaw: yes, worse on exertion: no}, then: heart attack, points: 4, support: 40/2168, confidence: 40/63, counted: 7428ab, mined: 6727e4/4}

  - {id: R229, if: {loss of appetite: yes}, then: heart attack, points: 3.9, support: 24/2168, confidence: 24/179, counted: 969698, mined: 969698/3.9}

  - {id: R230, if: {pain spreading to arm or jaw: yes}, then: heart attack, points: 3.1, support: 40/2168, confidence: 40/161, counted: 5221cf, mined: a3e65d/3.1}

  - {id: R231, if: {pressing chest pain: yes}, then: heart attack, points: 2.7, support: 31/2168, confidence: 31/108, counted: 381a9a, mined: 4bcd21/2.7}

  - {id: R232, if: {nausea or vomiting: yes}, then: heart attack, points: 2.5, support: 26/2168, confidence: 26/301, counted: fde2de, mined: fde2de/2.5}

  - {id: R233, if: {sweating: yes}, then: heart attack, points: 2.4, support: 28/2168, confidence: 28/281, counted: 871ebf, mined: 871ebf/2.4}

  - {id: R234, if: {high blood pressure: yes}, then: heart attack, points: 1.9, support: 30/2168, confidence: 30/204, counted: 2d5855, mined: 2d5855/1.9}

  - {id: R235, if: {diabetes: yes}, then: heart attack, points: 1.8, support: 28/2168, confidence: 28/202, counted: 80d144, mined: 80d144/1.8}

  - {id: R236, if: {sudden chest pain: yes}, then: heart attack, points: 1.7, support: 31/2168, confidence: 31/228, counted: 08c3ea, mined: bb41b0/1.7}

  - {id: R237, if: {smoking: yes}, then: heart attack, points: 1.6, support: 39/2168, confidence: 39/650, counted: 82105b, mined: 82105b/1.6}

  - {id: R238, if: {stomach pain: yes}, then: heart attack, points: 1.6, support: 28/2168, confidence: 28/332, counted: 0d26c8, mined: 0d26c8/1.6}

  - {id: R239, if: {upper back pain: no}, then: heart attack, points: -1.4, support: 10/2168, confidence: 10/1775, counted: d63140, mined: d63140/-1.4}

  - {id: R240, if: {loss of appetite: no}, then: heart attack, points: -1.6, support: 16/2168, confidence: 16/1989, counted: 4ee2dc, mined: 4ee2dc/-1.6}

  - {id: R241, if: {nausea or vomiting: no}, then: heart attack, points: -1.9, support: 14/2168, confidence: 14/1867, counted: c5d055, mined: c5d055/-1.9}

  - {id: R242, if: {chest pain: no}, then: heart attack, points: -2.9, support: 0/2168, confidence: 0/1615, counted: acfb31, mined: acfb31/-2.9}

  - {id: R243, if: {chest pain at rest: yes}, then: unstable angina, points: 6.8, support: 31/2168, confidence: 31/41, counted: 6ad794, mined: c6d290/6.8}

  - {id: R244, if: {worsening with less effort: yes}, then: unstable angina, points: 5.6, support: 29/2168, confidence: 29/29, counted: 9923c9, mined: 9923c9/5.6}

  - {id: R245, if: {pain spreading to arm or jaw: yes}, then: unstable angina, points: 3.6, support: 44/2168, confidence: 44/161, counted: 95db18, mined: 0d3d60/3.6}

  - {id: R246, if: {pain spreading to arm or jaw: yes, nausea or vomiting: yes}, then: unstable angina, points: 3, support: 26/2168, confidence: 26/52, counted: 5b9996, mined: 4c56ed/3}

  - {id: R247, if: {worse on exertion: yes}, then: unstable angina, points: 3, support: 37/2168, confidence: 37/149, counted: a51c5b, mined: a51c5b/3}

  - {id: R248, if: {sudden chest pain: yes}, then: unstable angina, points: 2.7, support: 30/2168, confidence: 30/228, counted: 6ded30, mined: c44c17/2.7}

  - {id: R249, if: {diabetes: yes}, then: unstable angina, points: 2.4, support: 36/2168, confidence: 36/202, counted: cfbe52, mined: cfbe52/2.4}

  - {id: R250, if: {sweating: yes}, then: unstable angina, points: 2.4, support: 22/2168, confidence: 22/281, counted: ef9a25, mined: ef9a25/2.4}

  - {id: R251, if: {high blood pressure: yes}, then: unstable angina, points: 2.3, support: 32/2168, confidence: 32/204, counted: 4eb074, mined: 4eb074/2.3}

  - {id: R252, if: {pressing chest pain: yes}, then: unstable angina, points: 2, support: 34/2168, confidence: 34/108, counted: 22b414, mined: 8b1f27/2}

  - {id: R253, if: {chest pain: yes}, then: unstable angina, points: 1.7, support: 44/2168, confidence: 44/553, counted: 6b00b1, mined: 6b00b1/1.7}

  - {id: R254, if: {sweating: yes, worse on exertion: yes, diabetes: yes}, then: unstable angina, points: 1.2, support: 15/2168, confidence: 15/15, counted: 6c9b11, mined: 6c9b11/1.2}

  - {id: R255, if: {worsening with less effort: no}, then: unstable angina, points: -1.5, support: 15/2168, confidence: 15/2139, counted: 6a4604, mined: 6a4604/-1.5}

  - {id: R256, if: {nausea or vomiting: no}, then: unstable angina, points: -1.7, support: 18/2168, confidence: 18/1867, counted: da450d, mined: da450d/-1.7}

  - {id: R257, if: {upper back pain: no}, then: unstable angina, points: -2.5, support: 7/2168, confidence: 7/1775, counted: 0ab92d, mined: 0ab92d/-2.5}

  - {id: R258, if: {pain spreading to arm or jaw: yes}, then: stable angina, points: 3.9, support: 29/2168, confidence: 29/161, counted: cfb321, mined: 6747b8/3.9}

  - {id: R259, if: {worse on exertion: yes}, then: stable angina, points: 3.8, support: 28/2168, confidence: 28/149, counted: 0ed3fe, mined: 0ed3fe/3.8}

  - {id: R260, if: {high blood pressure: yes}, then: stable angina, points: 2.5, support: 20/2168, confidence: 20/204, counted: 6b3552, mined: 6b3552/2.5}

  - {id: R261, if: {diabetes: yes}, then: stable angina, points: 2.1, support: 22/2168, confidence: 22/202, counted: 99233e, mined: 99233e/2.1}

  - {id: R262, if: {chest pain: yes}, then: stable angina, points: 1.9, support: 29/2168, confidence: 29/553, counted: 1fa911, mined: 1fa911/1.9}

  - {id: R263, if: {pressing chest pain: yes}, then: stable angina, points: 1.9, support: 17/2168, confidence: 17/108, counted: 18de27, mined: 23cc77/1.9}

  - {id: R264, if: {sudden chest pain: yes}, then: stable angina, points: 1.7, support: 14/2168, confidence: 14/228, counted: 976782, mined: 88afde/1.7}

  - {id: R265, if: {tiredness: yes, worse on exertion: yes, diabetes: yes}, then: stable angina, points: 1.1, support: 14/2168, confidence: 14/28, counted: d78309, mined: d78309/1.1}

  - {id: R266, if: {sweating: no, stomach pain: yes, worse on exertion: yes}, then: stable angina, points: 0.7, support: 17/2168, confidence: 17/24, counted: 366f3d, mined: 366f3d/0.7}

  - {id: R267, if: {joint pain: yes, worse on exertion: yes}, then: stable angina, points: 0.3, support: 4/2168, confidence: 4/8, counted: c604b4, mined: c604b4/0.3}

  - {id: R268, if: {upper back pain: no}, then: stable angina, points: -1.5, support: 5/2168, confidence: 5/1775, counted: ca5cf7, mined: ca5cf7/-1.5}

  - {id: R269, if: {nausea or vomiting: yes}, then: stable angina, points: -2, support: 0/2168, confidence: 0/301, counted: 76dd95, mined: 76dd95/-2}

  - {id: R270, if: {pain spreading to arm or jaw: no}, then: stable angina, points: -2.2, support: 0/2168, confidence: 0/2007, counted: 90f19d, mined: 38abb1/-2.2}

  - {id: R271, if: {sweating: yes}, then: stable angina, points: -3.2, support: 0/2168, confidence: 0/281, counted: 5f18fe, mined: 5f18fe/-3.2}

  - {id: R272, if: {heart failure: yes}, then: fluid on the lungs, points: 5.2, support: 48/2168, confidence: 48/129, counted: 0f5b8c, mined: 0f5b8c/5.2}

  - {id: R273, if: {swollen legs: yes}, then: fluid on the lungs, points: 4.5, support: 48/2168, confidence: 48/148, counted: 23151d, mined: 23151d/4.5}

  - {id: R274, if: {worse lying down: yes}, then: fluid on the lungs, points: 3.7, support: 37/2168, confidence: 37/115, counted: 0b64c7, mined: 0b64c7/3.7}

  - {id: R275, if: {pain spreading to arm or jaw: yes}, then: fluid on the lungs, points: 3.1, support: 48/2168, confidence: 48/161, counted: d2db80, mined: b1de50/3.1}

  - {id: R276, if: {pressing chest pain: yes}, then: fluid on the lungs, points: 2.7, support: 26/2168, confidence: 26/108, counted: 626719, mined: cf12f1/2.7}

  - {id: R277, if: {leg pain: yes}, then: fluid on the lungs, points: 2.5, support: 10/2168, confidence: 10/65, counted: 926e84, mined: 926e84/2.5}

  - {id: R278, if: {pain spreading to arm or jaw: yes, swollen legs: yes}, then: fluid on the lungs, points: 2.3, support: 48/2168, confidence: 48/48, counted: 1688e0, mined: 637940/2.3}

  - {id: R279, if: {high blood pressure: yes}, then: fluid on the lungs, points: 2.1, support: 39/2168, confidence: 39/204, counted: 5176bc, mined: 5176bc/2.1}

  - {id: R280, if: {chest pain: yes}, then: fluid on the lungs, points: 1.9, support: 48/2168, confidence: 48/553, counted: 126282, mined: 126282/1.9}

  - {id: R281, if: {sweating: yes}, then: fluid on the lungs, points: 1.8, support: 30/2168, confidence: 30/281, counted: b02ea5, mined: b02ea5/1.8}

  - {id: R282, if: {worse on exertion: yes}, then: fluid on the lungs, points: 1.7, support: 33/2168, confidence: 33/149, counted: b21e26, mined: b21e26/1.7}

  - {id: R283, if: {swollen legs: no}, then: fluid on the lungs, points: -2.5, support: 0/2168, confidence: 0/2020, counted: 7ddb28, mined: 7ddb28/-2.5}

  - {id: R284, if: {heart failure: no}, then: fluid on the lungs, points: -2.7, support: 0/2168, confidence: 0/2039, counted: 790df6, mined: 790df6/-2.7}

  - {id: R285, if: {chest pain: no}, then: fluid on the lungs, points: -3.4, support: 0/2168, confidence: 0/1615, counted: d41626, mined: d41626/-3.4}

  - {id: R286, if: {pain spreading to arm or jaw: no}, then: fluid on the lungs, points: -4.1, support: 0/2168, confidence: 0/2007, counted: 7b680a, mined: c221a3/-4.1}

  - {id: R287, if: {worse lying down: yes}, then: pericarditis, points: 3.8, support: 27/2168, confidence: 27/115, counted: f2904b, mined: f2904b/3.8}

  - {id: R288, if: {pain on breathing in: yes}, then: pericarditis, points: 3.2, support: 28/2168, confidence: 28/117, counted: 1c9331, mined: 1c9331/3.2}

  - {id: R289, if: {upper back pain: yes}, then: pericarditis, points: 3, support: 41/2168, confidence: 41/393, counted: 1c9eab, mined: 1c9eab/3}

  - {id: R290, if: {recent cold or virus: yes}, then: pericarditis, points: 3, support: 32/2168, confidence: 32/200, counted: 1ef21a, mined: 1ef21a/3}

  - {id: R291, if: {stabbing chest pain: yes}, then: pericarditis, points: 2.7, support: 34/2168, confidence: 34/209, counted: 79c83b, mined: c38b21/2.7}

  - {id: R292, if: {chest pain: yes}, then: pericarditis, points: 2.5, support: 41/2168, confidence: 41/553, counted: 37261a, mined: 37261a/2.5}

  - {id: R293, if: {sudden chest pain: yes}, then: pericarditis, points: 2.3, support: 26/2168, confidence: 26/228, counted: 52fca8, mined: e2f773/2.3}

  - {id: R294, if: {palpitations: yes}, then: pericarditis, points: 2.3, support: 26/2168, confidence: 26/179, counted: e9d649, mined: e9d649/2.3}

  - {id: R295, if: {upper back pain: yes, recent cold or virus: yes}, then: pericarditis, points: 1.9, support: 32/2168, confidence: 32/32, counted: 406422, mined: 406422/1.9}

  - {id: R296, if: {upper back pain: yes, palpitations: yes}, then: pericarditis, points: 1.9, support: 26/2168, confidence: 26/26, counted: d185ae, mined: d185ae/1.9}

  - {id: R297, if: {stomach pain: yes}, then: pericarditis, points: 1.6, support: 18/2168, confidence: 18/332, counted: 115946, mined: 115946/1.6}

  - {id: R298, if: {pain on breathing in: yes, worse lying down: yes}, then: pericarditis, points: 0.5, support: 20/2168, confidence: 20/20, counted: 2d5bf7, mined: 2d5bf7/0.5}

  - {id: R299, if: {palpitations: no}, then: pericarditis, points: -1.8, support: 15/2168, confidence: 15/1989, counted: 2163e0, mined: 2163e0/-1.8}

  - {id: R300, if: {smoking: yes}, then: pericarditis, points: -2.2, support: 0/2168, confidence: 0/650, counted: 99f933, mined: 99f933/-2.2}

  - {id: R301, if: {upper back pain: no}, then: pericarditis, points: -2.9, support: 0/2168, confidence: 0/1775, counted: 3bde38, mined: 3bde38/-2.9}

  - {id: R302, if: {worse lying down: yes}, then: myocarditis, points: 3.8, support: 13/2168, confidence: 13/115, counted: ae0068, mined: ae0068/3.8}

  - {id: R303, if: {chest pain: yes}, then: myocarditis, points: 3.3, support: 25/2168, confidence: 25/553, counted: 09773f, mined: 09773f/3.3}

  - {id: R304, if: {breathlessness on slight effort: yes}, then: myocarditis, points: 3.2, support: 14/2168, confidence: 14/14, counted: 184b70, mined: 85dfea/3.2}

  - {id: R305, if: {palpitations: yes}, then: myocarditis, points: 2.9, support: 17/2168, confidence: 17/179, counted: 95f26d, mined: 95f26d/2.9}

  - {id: R306, if: {recent cold or virus: yes}, then: myocarditis, points: 2.4, support: 18/2168, confidence: 18/200, counted: b5ce5b, mined: b5ce5b/2.4}

  - {id: R307, if: {stabbing chest pain: yes}, then: myocarditis, points: 2.4, support: 18/2168, confidence: 18/209, counted: 5ace94, mined: d2b01c/2.4}

  - {id: R308, if: {worse on exertion: yes}, then: myocarditis, points: 2.4, support: 16/2168, confidence: 16/149, counted: 620188, mined: 620188/2.4}

  - {id: R309, if: {chest pain: yes, upper back pain: no, recent cold or virus: yes}, then: myocarditis, points: 2.4, support: 18/2168, confidence: 18/18, counted: 013dfe, mined: 013dfe/2.4}

  - {id: R310, if: {tiredness: yes, chest pain: yes}, then: myocarditis, points: 2, support: 15/2168, confidence: 15/167, counted: 4bf2bc, mined: 4bf2bc/2}

  - {id: R311, if: {shortness of breath: yes}, then: myocarditis, points: 1.1, support: 23/2168, confidence: 23/793, counted: 0e8d5f, mined: 0e8d5f/1.1}

  - {id: R312, if: {chest pain: yes, palpitations: yes, worse on exertion: yes}, then: myocarditis, points: 0.7, support: 10/2168, confidence: 10/10, counted: 1deeac, mined: 1deeac/0.7}

  - {id: R313, if: {tiredness: yes, recent cold or virus: yes}, then: myocarditis, points: 0.4, support: 11/2168, confidence: 11/11, counted: 588ca0, mined: 588ca0/0.4}

  - {id: R314, if: {stabbing chest pain: no}, then: myocarditis, points: -1.7, support: 7/2168, confidence: 7/1959, counted: b8e4d4, mined: 484307/-1.7}

  - {id: R315, if: {chest pain: no}, then: myocarditis, points: -2, support: 0/2168, confidence: 0/1615, counted: 93f32c, mined: 93f32c/-2}

  - {id: R316, if: {upper back pain: yes}, then: myocarditis, points: -2.7, support: 0/2168, confidence: 0/393, counted: 08bf56, mined: 08bf56/-2.7}

  - {id: R317, if: {palpitations: yes}, then: atrial fibrillation, points: 5, support: 40/2168, confidence: 40/179, counted: 93cca7, mined: 93cca7/5}

  - {id: R318, if: {irregular heartbeat: yes}, then: atrial fibrillation, points: 3.7, support: 33/2168, confidence: 33/33, counted: 3ca0a2, mined: 537515/3.7}

  - {id: R319, if: {COPD: yes}, then: atrial fibrillation, points: 3.7, support: 27/2168, confidence: 27/179, counted: ebfca2, mined: ebfca2/3.7}

  - {id: R320, if: {high blood pressure: yes}, then: atrial fibrillation, points: 3.6, support: 35/2168, confidence: 35/204, counted: 0b5d3e, mined: 0b5d3e/3.6}

  - {id: R321, if: {diabetes: yes}, then: atrial fibrillation, points: 2.9, support: 29/2168, confidence: 29/202, counted: 5b134e, mined: 5b134e/2.9}

  - {id: R322, if: {worse on exertion: yes}, then: atrial fibrillation, points: 2.5, support: 27/2168, confidence: 27/149, counted: c3743b, mined: c3743b/2.5}

  - {id: R323, if: {dizziness: yes}, then: atrial fibrillation, points: 2.1, support: 24/2168, confidence: 24/244, counted: 1549a2, mined: 1549a2/2.1}

  - {id: R324, if: {palpitations: yes, high blood pressure: yes}, then: atrial fibrillation, points: 1.4, support: 35/2168, confidence: 35/35, counted: f3a8d8, mined: f3a8d8/1.4}

  - {id: R325, if: {palpitations: yes, diabetes: yes}, then: atrial fibrillation, points: 1.4, support: 29/2168, confidence: 29/29, counted: c929c1, mined: c929c1/1.4}

  - {id: R326, if: {worse on exertion: no}, then: atrial fibrillation, points: -1.7, support: 13/2168, confidence: 13/2019, counted: 051498, mined: 051498/-1.7}

  - {id: R327, if: {palpitations: no}, then: atrial fibrillation, points: -2.3, support: 0/2168, confidence: 0/1989, counted: f0c132, mined: f0c132/-2.3}

  - {id: R328, if: {caffeine or stimulants: yes}, then: supraventricular tachycardia, points: 4.4, support: 43/2168, confidence: 43/102, counted: b1df30, mined: b1df30/4.4}

  - {id: R329, if: {palpitations: yes}, then: supraventricular tachycardia, points: 3.9, support: 43/2168, confidence: 43/179, counted: b36460, mined: b36460/3.9}

  - {id: R330, if: {anxiety: yes}, then: supraventricular tachycardia, points: 3.9, support: 28/2168, confidence: 28/57, counted: 6c4380, mined: 6c4380/3.9}

  - {id: R331, if: {dizziness: yes}, then: supraventricular tachycardia, points: 3.4, support: 41/2168, confidence: 41/244, counted: bc0461, mined: bc0461/3.4}

  - {id: R332, if: {headache: yes, palpitations: yes}, then: supraventricular tachycardia, points: 2.5, support: 28/2168, confidence: 28/28, counted: 6522e3, mined: 6522e3/2.5}

  - {id: R333, if: {headache: yes}, then: supraventricular tachycardia, points: 2.2, support: 28/2168, confidence: 28/513, counted: 807d5f, mined: 807d5f/2.2}

  - {id: R334, if: {palpitations: yes, caffeine or stimulants: yes}, then: supraventricular tachycardia, points: 1.7, support: 43/2168, confidence: 43/43, counted: 07e974, mined: 07e974/1.7}

  - {id: R335, if: {palpitations: no}, then: supraventricular tachycardia, points: -2.7, support: 0/2168, confidence: 0/1989, counted: c64ef0, mined: c64ef0/-2.7}

  - {id: R336, if: {caffeine or stimulants: no}, then: supraventricular tachycardia, points: -2.9, support: 0/2168, confidence: 0/2066, counted: 4237bd, mined: 4237bd/-2.9}

  - {id: R337, if: {heartburn: yes}, then: acid reflux, points: 6, support: 50/2168, confidence: 50/50, counted: 20748d, mined: 20748d/6}

  - {id: R338, if: {worse after eating: yes}, then: acid reflux, points: 4.7, support: 47/2168, confidence: 47/47, counted: 931d9f, mined: 931d9f/4.7}

  - {id: R339, if: {cough: yes, stomach pain: yes}, then: acid reflux, points: 4.1, support: 42/2168, confidence: 42/61, counted: 84c455, mined: 84c455/4.1}

  - {id: R340, if: {worse lying down: yes}, then: acid reflux, points: 3.9, support: 38/2168, confidence: 38/115, counted: fee9ed, mined: fee9ed/3.9}

  - {id: R341, if: {stomach pain: yes}, then: acid reflux, points: 3.9, support: 60/2168, confidence: 60/332, counted: 518312, mined: 518312/3.9}

  - {id: R342, if: {asthma: yes}, then: acid reflux, points: 3.6, support: 48/2168, confidence: 48/279, counted: f840e0, mined: f840e0/3.6}

  - {id: R343, if: {vomiting blood: yes}, then: acid reflux, points: 3.6, support: 19/2168, confidence: 19/39, counted: ba1b9e, mined: 47cd20/3.6}

  - {id: R344, if: {burning chest pain: yes}, then: acid reflux, points: 3.1, support: 34/2168, confidence: 34/76, counted: 3ff3f3, mined: c099ba/3.1}

  - {id: R345, if: {black stools: yes}, then: acid reflux, points: 3.1, support: 20/2168, confidence: 20/66, counted: 3f3025, mined: 3f3025/3.1}

  - {id: R346, if: {nausea or vomiting: yes}, then: acid reflux, points: 2.4, support: 19/2168, confidence: 19/301, counted: b5a67a, mined: b5a67a/2.4}

  - {id: R347, if: {chest pain: yes}, then: acid reflux, points: 1.8, support: 44/2168, confidence: 44/553, counted: 43d1ea, mined: 43d1ea/1.8}

  - {id: R348, if: {smoking: yes}, then: acid reflux, points: 1.1, support: 47/2168, confidence: 47/650, counted: 0c0dbf, mined: 0c0dbf/1.1}

  - {id: R349, if: {burning chest pain: yes, stomach pain: yes}, then: acid reflux, points: 1, support: 33/2168, confidence: 33/33, counted: 4daebd, mined: b72388/1}

  - {id: R350, if: {asthma: no}, then: acid reflux, points: -1.9, support: 17/2168, confidence: 17/1889, counted: ba5be9, mined: ba5be9/-1.9}

  - {id: R351, if: {chest pain: no}, then: acid reflux, points: -2.1, support: 21/2168, confidence: 21/1615, counted: 7348fc, mined: 7348fc/-2.1}

  - {id: R352, if: {repeated vomiting: yes}, then: torn oesophagus, points: 4.6, support: 20/2168, confidence: 20/50, counted: b502bc, mined: 6e8132/4.6}

  - {id: R353, if: {vomiting blood: yes}, then: torn oesophagus, points: 4.2, support: 20/2168, confidence: 20/39, counted: 72d72c, mined: de539e/4.2}

  - {id: R354, if: {nausea or vomiting: yes}, then: torn oesophagus, points: 3.8, support: 24/2168, confidence: 24/301, counted: 491ca6, mined: 491ca6/3.8}

  - {id: R355, if: {stabbing chest pain: yes}, then: torn oesophagus, points: 2.7, support: 17/2168, confidence: 17/209, counted: 1d9a11, mined: d0596b/2.7}

  - {id: R356, if: {stomach pain: yes}, then: torn oesophagus, points: 2.2, support: 23/2168, confidence: 23/332, counted: 83f4e7, mined: 83f4e7/2.2}

  - {id: R357, if: {sudden chest pain: yes}, then: torn oesophagus, points: 2, support: 22/2168, confidence: 22/228, counted: 725f45, mined: b41f35/2}

  - {id: R358, if: {upper back pain: yes}, then: torn oesophagus, points: 2, support: 22/2168, confidence: 22/393, counted: d15763, mined: d15763/2}

  - {id: R359, if: {upper back pain: yes, nausea or vomiting: yes}, then: torn oesophagus, points: 1.9, support: 22/2168, confidence: 22/72, counted: b5a152, mined: b5a152/1.9}

  - {id: R360, if: {chest pain: yes}, then: torn oesophagus, points: 1.7, support: 22/2168, confidence: 22/553, counted: d56d67, mined: d56d67/1.7}

  - {id: R361, if: {sudden chest pain: yes, repeated vomiting: yes}, then: torn oesophagus, points: 0.7, support: 19/2168, confidence: 19/19, counted: b13f0a, mined: 7132fb/0.7}

  - {id: R362, if: {chest pain: no}, then: torn oesophagus, points: -1.3, support: 2/2168, confidence: 2/1615, counted: a5ea7a, mined: a5ea7a/-1.3}

  - {id: R363, if: {repeated vomiting: no}, then: torn oesophagus, points: -1.5, support: 4/2168, confidence: 4/2118, counted: 26ffc0, mined: ccfced/-1.5}

  - {id: R364, if: {vomiting blood: no}, then: torn oesophagus, points: -1.7, support: 4/2168, confidence: 4/2129, counted: 3bd501, mined: e19c05/-1.7}

  - {id: R365, if: {sudden chest pain: no}, then: torn oesophagus, points: -2.2, support: 2/2168, confidence: 2/1940, counted: d4605a, mined: 5c65d1/-2.2}

  - {id: R366, if: {nausea or vomiting: no}, then: torn oesophagus, points: -2.2, support: 0/2168, confidence: 0/1867, counted: 47f42d, mined: 47f42d/-2.2}

  - {id: R367, if: {groin pain: yes}, then: groin hernia, points: 5, support: 49/2168, confidence: 49/49, counted: 28bca4, mined: 28bca4/5}

  - {id: R368, if: {bloating: yes}, then: groin hernia, points: 4.2, support: 31/2168, confidence: 31/64, counted: c47678, mined: c47678/4.2}

  - {id: R369, if: {lump in the groin: yes}, then: groin hernia, points: 3.7, support: 43/2168, confidence: 43/43, counted: f100d3, mined: f100d3/3.7}

  - {id: R370, if: {worse on straining: yes}, then: groin hernia, points: 3.7, support: 34/2168, confidence: 34/34, counted: 348716, mined: 348716/3.7}

  - {id: R371, if: {groin pain: no}, then: groin hernia, points: -2.6, support: 0/2168, confidence: 0/2119, counted: 73e208, mined: 73e208/-2.6}

  - {id: R372, if: {nausea or vomiting: yes}, then: stomach bug, points: 5.1, support: 87/2168, confidence: 87/301, counted: a68cdf, mined: a68cdf/5.1}

  - {id: R373, if: {diarrhoea: yes}, then: stomach bug, points: 5.1, support: 86/2168, confidence: 86/191, counted: a74d06, mined: a74d06/5.1}

  - {id: R374, if: {loss of appetite: yes}, then: stomach bug, points: 4.6, support: 64/2168, confidence: 64/179, counted: 950094, mined: 950094/4.6}

  - {id: R375, if: {contact with someone ill: yes}, then: stomach bug, points: 3.9, support: 40/2168, confidence: 40/257, counted: a5fe37, mined: a5fe37/3.9}

  - {id: R376, if: {repeated vomiting: yes}, then: stomach bug, points: 3.8, support: 30/2168, confidence: 30/50, counted: 47c93d, mined: 790612/3.8}

  - {id: R377, if: {bloating: yes}, then: stomach bug, points: 3.6, support: 33/2168, confidence: 33/64, counted: 68a346, mined: 68a346/3.6}

  - {id: R378, if: {chills: yes}, then: stomach bug, points: 3.2, support: 21/2168, confidence: 21/103, counted: d2de84, mined: d2de84/3.2}

  - {id: R379, if: {stomach pain: yes}, then: stomach bug, points: 2.8, support: 74/2168, confidence: 74/332, counted: 228cf2, mined: 228cf2/2.8}

  - {id: R380, if: {tiredness: yes}, then: stomach bug, points: 1.8, support: 53/2168, confidence: 53/442, counted: d99760, mined: d99760/1.8}

  - {id: R381, if: {loss of appetite: yes, diarrhoea: yes}, then: stomach bug, points: 0.4, support: 54/2168, confidence: 54/54, counted: 5296d1, mined: 5296d1/0.4}

  - {id: R382, if: {nausea or vomiting: yes, contact with someone ill: yes}, then: stomach bug, points: 0.3, support: 33/2168, confidence: 33/33, counted: 0d392b, mined: 0d392b/0.3}

  - {id: R383, if: {stomach pain: yes, diarrhoea: yes}, then: stomach bug, points: 0.3, support: 63/2168, confidence: 63/103, counted: 39720e, mined: 39720e/0.3}

  - {id: R384, if: {diarrhoea: no}, then: stomach bug, points: -1.6, support: 14/2168, confidence: 14/1977, counted: e4dc49, mined: e4dc49/-1.6}

  - {id: R385, if: {upper back pain: yes}, then: stomach bug, points: -2.9, support: 0/2168, confidence: 0/393, counted: e6ca65, mined: e6ca65/-2.9}

  - {id: R386, if: {shortness of breath: yes}, then: stomach bug, points: -2.9, support: 0/2168, confidence: 0/793, counted: f026d6, mined: f026d6/-2.9}

  - {id: R387, if: {dark urine and pale stools: yes}, then: tumour of the pancreas, points: 6.6, support: 33/2168, confidence: 33/33, counted: 19e2e6, mined: 19e2e6/6.6}

  - {id: R388, if: {yellow skin: yes}, then: tumour of the pancreas, points: 5.4, support: 30/2168, confidence: 30/30, counted: 40b257, mined: 40b257/5.4}

  - {id: R389, if: {weight loss: yes}, then: tumour of the pancreas, points: 4.5, support: 30/2168, confidence: 30/111, counted: 03b3d7, mined: 03b3d7/4.5}

  - {id: R390, if: {diarrhoea: yes}, then: tumour of the pancreas, points: 3.9, support: 21/2168, confidence: 21/191, counted: 3e615e, mined: 3e615e/3.9}

  - {id: R391, if: {chest pain: no, upper back pain: yes}, then: tumour of the pancreas, points: 3.7, support: 24/2168, confidence: 24/26, counted: d55377, mined: d55377/3.7}

  - {id: R392, if: {cough: yes, stomach pain: yes}, then: tumour of the pancreas, points: 3.1, support: 19/2168, confidence: 19/61, counted: 1f0e01, mined: 1f0e01/3.1}

  - {id: R393, if: {diabetes: yes}, then: tumour of the pancreas, points: 2.9, support: 28/2168, confidence: 28/202, counted: 9144e4, mined: 9144e4/2.9}

  - {id: R394, if: {stomach pain: yes}, then: tumour of the pancreas, points: 2.6, support: 32/2168, confidence: 32/332, counted: 5b43b7, mined: 5b43b7/2.6}

  - {id: R395, if: {nausea or vomiting: yes}, then: tumour of the pancreas, points: 2.4, support: 16/2168, confidence: 16/301, counted: 6fb9ac, mined: 6fb9ac/2.4}

  - {id: R396, if: {tiredness: yes}, then: tumour of the pancreas, points: 2.1, support: 31/2168, confidence: 31/442, counted: 2a450d, mined: 2a450d/2.1}

  - {id: R397, if: {weight loss: no}, then: tumour of the pancreas, points: -2.5, support: 11/2168, confidence: 11/2057, counted: 3000f9, mined: 3000f9/-2.5}

  - {id: R398, if: {swollen face: yes}, then: anaphylaxis, points: 6.5, support: 56/2168, confidence: 56/56, counted: 3e5415, mined: 3e5415/6.5}

  - {id: R399, if: {itchy rash: yes}, then: anaphylaxis, points: 5.7, support: 56/2168, confidence: 56/86, counted: eb2011, mined: e4081b/5.7}

  - {id: R400, if: {contact with an allergen: yes}, then: anaphylaxis, points: 4, support: 48/2168, confidence: 48/48, counted: 9df4f5, mined: 9df4f5/4}

  - {id: R401, if: {rash: yes}, then: anaphylaxis, points: 3.8, support: 56/2168, confidence: 56/121, counted: 1bb99d, mined: 1bb99d/3.8}

  - {id: R402, if: {allergies: yes}, then: anaphylaxis, points: 3.4, support: 51/2168, confidence: 51/174, counted: 5e3a5a, mined: 5e3a5a/3.4}

  - {id: R403, if: {noisy breathing in: yes}, then: anaphylaxis, points: 3, support: 32/2168, confidence: 32/85, counted: 476d11, mined: 476d11/3}

  - {id: R404, if: {fainting: yes}, then: anaphylaxis, points: 2.8, support: 31/2168, confidence: 31/65, counted: 91edc3, mined: 91edc3/2.8}

  - {id: R405, if: {stomach pain: yes}, then: anaphylaxis, points: 2.4, support: 42/2168, confidence: 42/332, counted: 8640d9, mined: 8640d9/2.4}

  - {id: R406, if: {diarrhoea: yes}, then: anaphylaxis, points: 2.1, support: 32/2168, confidence: 32/191, counted: 463390, mined: 463390/2.1}

  - {id: R407, if: {rash: no}, then: anaphylaxis, points: -2, support: 0/2168, confidence: 0/2047, counted: 637613, mined: 637613/-2}

  - {id: R408, if: {swollen face: no}, then: anaphylaxis, points: -2.5, support: 0/2168, confidence: 0/2112, counted: fa37e3, mined: fa37e3/-2.5}

  - {id: R409, if: {itchy rash: yes}, then: scombroid fish poisoning, points: 6.2, support: 30/2168, confidence: 30/86, counted: 76da77, mined: e233ea/6.2}

  - {id: R410, if: {recent meal of tuna or similar fish: yes}, then: scombroid fish poisoning, points: 5.4, support: 30/2168, confidence: 30/30, counted: 640e51, mined: 640e51/5.4}

  - {id: R411, if: {rash: yes}, then: scombroid fish poisoning, points: 4.1, support: 30/2168, confidence: 30/121, counted: ad2d4e, mined: ad2d4e/4.1}

  - {id: R412, if: {flushing: yes}, then: scombroid fish poisoning, points: 3.3, support: 29/2168, confidence: 29/29, counted: 33902e, mined: 33902e/3.3}

  - {id: R413, if: {palpitations: yes}, then: scombroid fish poisoning, points: 3.1, support: 21/2168, confidence: 21/179, counted: d0df06, mined: d0df06/3.1}

  - {id: R414, if: {nausea or vomiting: yes}, then: scombroid fish poisoning, points: 2, support: 15/2168, confidence: 15/301, counted: 3e1fce, mined: 3e1fce/2}

  - {id: R415, if: {dizziness: yes}, then: scombroid fish poisoning, points: 1.4, support: 16/2168, confidence: 16/244, counted: fedbdc, mined: fedbdc/1.4}

  - {id: R416, if: {palpitations: no}, then: scombroid fish poisoning, points: -2.1, support: 9/2168, confidence: 9/1989, counted: 804159, mined: 804159/-2.1}

  - {id: R417, if: {recent meal of tuna or similar fish: no}, then: scombroid fish poisoning, points: -2.2, support: 0/2168, confidence: 0/2138, counted: 0a833b, mined: 0a833b/-2.2}

  - {id: R418, if: {blood in stools: yes}, then: anaemia, points: 4.4, support: 55/2168, confidence: 55/55, counted: 725a5f, mined: 725a5f/4.4}

  - {id: R419, if: {dizziness: yes}, then: anaemia, points: 4.3, support: 83/2168, confidence: 83/244, counted: 711c67, mined: 711c67/4.3}

  - {id: R420, if: {black stools: yes}, then: anaemia, points: 4.2, support: 46/2168, confidence: 46/66, counted: db2f1f, mined: db2f1f/4.2}

  - {id: R421, if: {pale skin: yes}, then: anaemia, points: 4.1, support: 51/2168, confidence: 51/51, counted: 43cd98, mined: 43cd98/4.1}

  - {id: R422, if: {headache: yes}, then: anaemia, points: 3.9, support: 88/2168, confidence: 88/513, counted: 4958e5, mined: 4958e5/3.9}

  - {id: R423, if: {headache: yes, shortness of breath: yes, palpitations: no}, then: anaemia, points: 3.3, support: 53/2168, confidence: 53/53, counted: 0f4d10, mined: 0f4d10/3.3}

  - {id: R424, if: {fever: no, exhaustion: yes}, then: anaemia, points: 3.2, support: 54/2168, confidence: 54/72, counted: a62862, mined: ec30f9/3.2}

  - {id: R425, if: {exhaustion: yes}, then: anaemia, points: 2.8, support: 54/2168, confidence: 54/144, counted: 4880b6, mined: 66ab40/2.8}

  - {id: R426, if: {tiredness: yes}, then: anaemia, points: 1.6, support: 77/2168, confidence: 77/442, counted: 150227, mined: 150227/1.6}

  - {id: R427, if: {exhaustion: yes, dizziness: yes}, then: anaemia, points: 1.2, support: 48/2168, confidence: 48/48, counted: 19a45d, mined: ede929/1.2}

  - {id: R428, if: {dizziness: no}, then: anaemia, points: -1.4, support: 7/2168, confidence: 7/1924, counted: 740c72, mined: 740c72/-1.4}

  - {id: R429, if: {headache: no}, then: anaemia, points: -1.7, support: 2/2168, confidence: 2/1655, counted: 7dab34, mined: 7dab34/-1.7}

  - {id: R430, if: {exhaustion: no}, then: anaemia, points: -1.9, support: 36/2168, confidence: 36/2024, counted: fcdc2c, mined: bd46b7/-1.9}

  - {id: R431, if: {muscle aches: yes}, then: anaemia, points: -2.2, support: 0/2168, confidence: 0/232, counted: 63d2b7, mined: 63d2b7/-2.2}

  - {id: R432, if: {leg pain: yes}, then: fluid in the legs, points: 5.5, support: 54/2168, confidence: 54/65, counted: 071dfd, mined: 071dfd/5.5}

  - {id: R433, if: {swollen legs: yes}, then: fluid in the legs, points: 4.8, support: 54/2168, confidence: 54/148, counted: 69c045, mined: 69c045/4.8}

  - {id: R434, if: {heart failure: yes}, then: fluid in the legs, points: 4.2, support: 41/2168, confidence: 41/129, counted: 8458d7, mined: 8458d7/4.2}

  - {id: R435, if: {earlier blood clot: yes}, then: fluid in the legs, points: 3.3, support: 34/2168, confidence: 34/67, counted: 7a4f3b, mined: 7a4f3b/3.3}

  - {id: R436, if: {weight gain: yes}, then: fluid in the legs, points: 3.2, support: 36/2168, confidence: 36/36, counted: f43f72, mined: f43f72/3.2}

  - {id: R437, if: {swollen legs: no}, then: fluid in the legs, points: -2.1, support: 0/2168, confidence: 0/2020, counted: 1fda9a, mined: 1fda9a/-2.1}

  - {id: R438, if: {leg pain: no}, then: fluid in the legs, points: -2.2, support: 0/2168, confidence: 0/2103, counted: 83b832, mined: 83b832/-2.2}

  - {id: R439, if: {sudden severe headache: yes}, then: cluster headache, points: 6.2, support: 47/2168, confidence: 47/49, counted: 688643, mined: 518154/6.2}

  - {id: R440, if: {eye pain: yes}, then: cluster headache, points: 4.8, support: 45/2168, confidence: 45/98, counted: 5cfee8, mined: 5cfee8/4.8}

  - {id: R441, if: {watery eyes: yes}, then: cluster headache, points: 3.6, support: 28/2168, confidence: 28/28, counted: 98284d, mined: 98284d/3.6}

  - {id: R442, if: {face pain: yes}, then: cluster headache, points: 3.3, support: 46/2168, confidence: 46/226, counted: 565010, mined: 565010/3.3}

  - {id: R443, if: {face pain: yes, cough: no}, then: cluster headache, points: 3.1, support: 46/2168, confidence: 46/79, counted: 655a40, mined: 655a40/3.1}

  - {id: R444, if: {headache: yes}, then: cluster headache, points: 2.6, support: 47/2168, confidence: 47/513, counted: 2a55e8, mined: 2a55e8/2.6}

  - {id: R445, if: {runny or blocked nose: yes}, then: cluster headache, points: 2.5, support: 32/2168, confidence: 32/474, counted: ed5740, mined: ed5740/2.5}

  - {id: R446, if: {sudden severe headache: no}, then: cluster headache, points: -1.5, support: 3/2168, confidence: 3/2119, counted: 67e7d5, mined: 5ce50a/-1.5}

  - {id: R447, if: {face pain: no}, then: cluster headache, points: -2.1, support: 4/2168, confidence: 4/1942, counted: 77c086, mined: 77c086/-2.1}

  - {id: R448, if: {smoking: yes}, then: cluster headache, points: -2.5, support: 0/2168, confidence: 0/650, counted: 8923d4, mined: 8923d4/-2.5}

  - {id: R449, if: {numbness or tingling: yes}, then: panic attack, points: 5.7, support: 41/2168, confidence: 41/85, counted: 4562c5, mined: 4562c5/5.7}

  - {id: R450, if: {anxiety: yes}, then: panic attack, points: 4.6, support: 29/2168, confidence: 29/57, counted: e185ee, mined: e185ee/4.6}

  - {id: R451, if: {choking feeling: yes}, then: panic attack, points: 4.5, support: 29/2168, confidence: 29/58, counted: 0a842d, mined: 0a842d/4.5}

  - {id: R452, if: {sense of unreality: yes}, then: panic attack, points: 4.3, support: 32/2168, confidence: 32/32, counted: cea787, mined: cea787/4.3}

  - {id: R453, if: {fear of dying: yes}, then: panic attack, points: 4.1, support: 32/2168, confidence: 32/32, counted: f0f297, mined: f0f297/4.1}

  - {id: R454, if: {palpitations: yes}, then: panic attack, points: 3.3, support: 32/2168, confidence: 32/179, counted: 101ca0, mined: 101ca0/3.3}

  - {id: R455, if: {dizziness: yes}, then: panic attack, points: 3, support: 31/2168, confidence: 31/244, counted: 7c8dba, mined: 7c8dba/3}

  - {id: R456, if: {asthma: yes}, then: panic attack, points: 2.6, support: 23/2168, confidence: 23/279, counted: 27a446, mined: 27a446/2.6}

  - {id: R457, if: {sudden chest pain: yes}, then: panic attack, points: 2.5, support: 34/2168, confidence: 34/228, counted: 2b88e8, mined: 250196/2.5}

  - {id: R458, if: {chest pain: yes}, then: panic attack, points: 2.5, support: 43/2168, confidence: 43/553, counted: 3fff60, mined: 3fff60/2.5}

  - {id: R459, if: {sweating: yes}, then: panic attack, points: 2.3, support: 28/2168, confidence: 28/281, counted: 2baf58, mined: 2baf58/2.3}

  - {id: R460, if: {nausea or vomiting: yes}, then: panic attack, points: 1.9, support: 21/2168, confidence: 21/301, counted: b75fcf, mined: b75fcf/1.9}

  - {id: R461, if: {chest pain: yes, numbness or tingling: yes}, then: panic attack, points: 1.7, support: 39/2168, confidence: 39/39, counted: 746b3e, mined: 746b3e/1.7}

  - {id: R462, if: {chest pain: no}, then: panic attack, points: -1.8, support: 2/2168, confidence: 2/1615, counted: 1b19c2, mined: 1b19c2/-1.8}

  - {id: R463, if: {sense of unreality: no}, then: panic attack, points: -1.9, support: 13/2168, confidence: 13/2136, counted: 923082, mined: 923082/-1.9}

  - {id: R464, if: {muscle weakness: yes}, then: myasthenia gravis, points: 5, support: 32/2168, confidence: 32/80, counted: 43738e, mined: 43738e/5}

  - {id: R465, if: {tired or painful jaw: yes}, then: myasthenia gravis, points: 4.4, support: 29/2168, confidence: 29/29, counted: 5a32c2, mined: 5a32c2/4.4}

  - {id: R466, if: {drooping eyelids: yes}, then: myasthenia gravis, points: 4.4, support: 25/2168, confidence: 25/55, counted: eddc13, mined: eddc13/4.4}

  - {id: R467, if: {double vision: yes}, then: myasthenia gravis, points: 4.3, support: 27/2168, confidence: 27/27, counted: c768a6, mined: c768a6/4.3}

  - {id: R468, if: {trouble swallowing: yes}, then: myasthenia gravis, points: 4, support: 23/2168, confidence: 23/54, counted: 010390, mined: 010390/4}

  - {id: R469, if: {slurred speech: yes}, then: myasthenia gravis, points: 4, support: 24/2168, confidence: 24/24, counted: c1535e, mined: c1535e/4}

  - {id: R470, if: {weakness worse with use: yes}, then: myasthenia gravis, points: 3.6, support: 18/2168, confidence: 18/18, counted: 195b7a, mined: 139d50/3.6}

  - {id: R471, if: {weakness on both sides: yes}, then: myasthenia gravis, points: 2.4, support: 8/2168, confidence: 8/45, counted: fa35bb, mined: 309e83/2.4}

  - {id: R472, if: {shortness of breath: yes}, then: myasthenia gravis, points: 1.2, support: 31/2168, confidence: 31/793, counted: 59df2d, mined: 59df2d/1.2}

  - {id: R473, if: {muscle weakness: yes}, then: Guillain-Barré syndrome, points: 5.6, support: 47/2168, confidence: 47/80, counted: 7df284, mined: 7df284/5.6}

  - {id: R474, if: {weakness on both sides: yes}, then: Guillain-Barré syndrome, points: 4.5, support: 37/2168, confidence: 37/45, counted: 5979ef, mined: adc9cb/4.5}

  - {id: R475, if: {numbness or tingling: yes}, then: Guillain-Barré syndrome, points: 4.4, support: 44/2168, confidence: 44/85, counted: 77b0aa, mined: 77b0aa/4.4}

  - {id: R476, if: {recent cold or virus: yes}, then: Guillain-Barré syndrome, points: 3.8, support: 37/2168, confidence: 37/200, counted: 7e5aa8, mined: 7e5aa8/3.8}

  - {id: R477, if: {tingling feet: yes}, then: Guillain-Barré syndrome, points: 3.7, support: 30/2168, confidence: 30/30, counted: 5c967f, mined: 501905/3.7}

  - {id: R478, if: {weakness on one side: yes}, then: Guillain-Barré syndrome, points: 3.4, support: 26/2168, confidence: 26/26, counted: 13e329, mined: 750417/3.4}

  - {id: R479, if: {numbness or tingling: no}, then: Guillain-Barré syndrome, points: -1.3, support: 3/2168, confidence: 3/2083, counted: c850b6, mined: c850b6/-1.3}

  - {id: R480, if: {recent cold or virus: no}, then: Guillain-Barré syndrome, points: -1.8, support: 10/2168, confidence: 10/1968, counted: e80a13, mined: e80a13/-1.8}

  - {id: R481, if: {muscle spasms: yes}, then: muscle spasms from a drug, points: 5.9, support: 49/2168, confidence: 49/49, counted: fda8d9, mined: fda8d9/5.9}

  - {id: R482, if: {new antipsychotic or anti-sickness drug: yes}, then: muscle spasms from a drug, points: 3.6, support: 44/2168, confidence: 44/44, counted: 392d29, mined: 392d29/3.6}

  - {id: R483, if: {choking feeling: yes}, then: muscle spasms from a drug, points: 3.6, support: 29/2168, confidence: 29/58, counted: 3ec615, mined: 3ec615/3.6}

  - {id: R484, if: {drooping eyelids: yes}, then: muscle spasms from a drug, points: 3.6, support: 30/2168, confidence: 30/55, counted: a8a497, mined: a8a497/3.6}

  - {id: R485, if: {eyes rolling: yes}, then: muscle spasms from a drug, points: 3.3, support: 30/2168, confidence: 30/30, counted: 707171, mined: 707171/3.3}

  - {id: R486, if: {caffeine or stimulants: yes}, then: muscle spasms from a drug, points: 2.9, support: 34/2168, confidence: 34/102, counted: 59f5f9, mined: 59f5f9/2.9}

  - {id: R487, if: {muscle spasms: no}, then: muscle spasms from a drug, points: -2.2, support: 0/2168, confidence: 0/2119, counted: ac9dd5, mined: ac9dd5/-2.2}

  - {id: R488, if: {joint pain: yes}, then: lupus, points: 6.3, support: 36/2168, confidence: 36/89, counted: 16cd49, mined: 16cd49/6.3}

  - {id: R489, if: {rash: yes}, then: lupus, points: 4.3, support: 35/2168, confidence: 35/121, counted: 159fd0, mined: 159fd0/4.3}

  - {id: R490, if: {rash on the cheeks: yes}, then: lupus, points: 4.3, support: 35/2168, confidence: 35/35, counted: 1ec943, mined: a7ab41/4.3}

  - {id: R491, if: {mouth sores: yes}, then: lupus, points: 3.2, support: 22/2168, confidence: 22/89, counted: ca4e26, mined: ca4e26/3.2}

  - {id: R492, if: {high blood pressure: yes}, then: lupus, points: 2.6, support: 18/2168, confidence: 18/204, counted: 2926e4, mined: 2926e4/2.6}

  - {id: R493, if: {tiredness: yes, joint pain: yes}, then: lupus, points: 1.4, support: 21/2168, confidence: 21/24, counted: f62f1c, mined: f62f1c/1.4}

  - {id: R494, if: {rash on the cheeks: no}, then: lupus, points: -2.1, support: 1/2168, confidence: 1/2133, counted: 9cdbed, mined: 1c0916/-2.1}

  - {id: R495, if: {joint pain: yes}, then: sarcoidosis, points: 5.8, support: 41/2168, confidence: 41/89, counted: a80029, mined: a80029/5.8}

  - {id: R496, if: {swollen glands: yes}, then: sarcoidosis, points: 3.7, support: 31/2168, confidence: 31/81, counted: 56524d, mined: 56524d/3.7}

  - {id: R497, if: {red eyes: yes}, then: sarcoidosis, points: 3.3, support: 22/2168, confidence: 22/22, counted: e754df, mined: e754df/3.3}

  - {id: R498, if: {seizure: yes}, then: sarcoidosis, points: 3, support: 22/2168, confidence: 22/22, counted: 32229a, mined: 32229a/3}

  - {id: R499, if: {swollen glands: yes, joint pain: yes}, then: sarcoidosis, points: 0.9, support: 31/2168, confidence: 31/31, counted: 8a1739, mined: 8a1739/0.9}

  - {id: R500, if: {joint pain: yes, smoking: no}, then: sarcoidosis, points: 0.7, support: 41/2168, confidence: 41/55, counted: 83569b, mined: 83569b/0.7}

  - {id: R501, if: {joint pain: no}, then: sarcoidosis, points: -2.2, support: 0/2168, confidence: 0/2079, counted: ad529f, mined: ad529f/-2.2}

  - {id: R502, if: {tiredness: yes}, then: sarcoidosis, points: -2.4, support: 0/2168, confidence: 0/442, counted: ae9c0d, mined: ae9c0d/-2.4}

  - {id: R503, if: {smoking: yes}, then: sarcoidosis, points: -2.7, support: 0/2168, confidence: 0/650, counted: 3ba2f2, mined: 3ba2f2/-2.7}

  - {id: R504, if: {mouth sores: yes}, then: early HIV infection, points: 6.5, support: 67/2168, confidence: 67/89, counted: d5fceb, mined: d5fceb/6.5}

  - {id: R505, if: {diarrhoea: yes}, then: early HIV infection, points: 3.7, support: 37/2168, confidence: 37/191, counted: ea073a, mined: ea073a/3.7}

  - {id: R506, if: {exhaustion: yes}, then: early HIV infection, points: 3.5, support: 44/2168, confidence: 44/144, counted: b53f3f, mined: e0c04a/3.5}

  - {id: R507, if: {sore throat: yes}, then: early HIV infection, points: 3.3, support: 37/2168, confidence: 37/455, counted: d940bb, mined: d940bb/3.3}

  - {id: R508, if: {sweating: yes}, then: early HIV infection, points: 3.3, support: 43/2168, confidence: 43/281, counted: 0535c3, mined: 0535c3/3.3}

  - {id: R509, if: {headache: yes}, then: early HIV infection, points: 3.2, support: 66/2168, confidence: 66/513, counted: eba8bc, mined: eba8bc/3.2}

  - {id: R510, if: {weight loss: yes}, then: early HIV infection, points: 3.1, support: 45/2168, confidence: 45/111, counted: d3f3af, mined: d3f3af/3.1}

  - {id: R511, if: {risk of HIV: yes}, then: early HIV infection, points: 2.8, support: 64/2168, confidence: 64/79, counted: 24086d, mined: 24086d/2.8}

  - {id: R512, if: {nausea or vomiting: yes}, then: early HIV infection, points: 2.8, support: 39/2168, confidence: 39/301, counted: e416f1, mined: e416f1/2.8}

  - {id: R513, if: {swollen glands: yes}, then: early HIV infection, points: 2.4, support: 50/2168, confidence: 50/81, counted: c14733, mined: c14733/2.4}

  - {id: R514, if: {fever: yes}, then: early HIV infection, points: 2, support: 57/2168, confidence: 57/511, counted: ea6ca8, mined: ea6ca8/2}

  - {id: R515, if: {muscle aches: yes}, then: early HIV infection, points: 1.7, support: 38/2168, confidence: 38/232, counted: bd1450, mined: bd1450/1.7}

  - {id: R516, if: {exhaustion: no}, then: early HIV infection, points: -1.6, support: 23/2168, confidence: 23/2024, counted: 308699, mined: 83320c/-1.6}

  - {id: R517, if: {headache: no}, then: early HIV infection, points: -2.8, support: 1/2168, confidence: 1/1655, counted: fc35a2, mined: fc35a2/-2.8}

  - {id: R518, if: {mouth sores: no}, then: early HIV infection, points: -3.4, support: 0/2168, confidence: 0/2079, counted: 4ca36e, mined: 4ca36e/-3.4}

examples:
  - name: a cold
    answers: {runny or blocked nose: yes, sore throat: yes, cough: yes, headache: yes, face pain: yes, contact with someone ill: yes}
    expect: common cold
    alerts: []
  - name: flu
    answers: {fever: yes, chills: yes, muscle aches: yes, tiredness: yes, exhaustion: yes, cough: yes, headache: yes, sweating: yes}
    expect: flu
    alerts: []
  - name: heartburn
    answers: {heartburn: yes, stomach pain: yes, worse after eating: yes, worse lying down: yes}
    expect: acid reflux
    alerts: []
  - name: a stomach bug
    answers: {diarrhoea: yes, nausea or vomiting: yes, stomach pain: yes, yellow skin: no, weight loss: no, rash: no}
    expect: stomach bug
    alerts: []
  - name: an ear infection
    answers: {earache: yes, fever: yes}
    expect: middle ear infection
    alerts: []
  - name: a heart attack
    answers: {chest pain: yes, pressing chest pain: yes, sudden chest pain: yes, severe chest pain: yes, pain spreading to arm or jaw: yes, sweating: yes, nausea or vomiting: yes, loss of appetite: yes, smoking: yes, diabetes: yes, high blood pressure: yes}
    expect: heart attack
    alerts: [heart-pressing, heart-spreading]
  - name: struggling to breathe, and coughing up blood
    answers: {shortness of breath: yes, struggling to breathe: yes, cough: yes, coughing up blood: yes}
    alerts: [breathing, blood]
  - name: a sudden headache, with fever and a stiff neck
    answers: {headache: yes, sudden severe headache: yes, fever: yes, stiff neck: yes}
    alerts: [thunderclap, meningitis]
  - name: signs of a stroke
    answers: {muscle weakness: yes, weakness on one side: yes, slurred speech: yes}
    alerts: [stroke]

# Written by `whydx learn` and `whydx recount`, for answers that are unknown. No need to edit below.
learned: {threshold: 2, method: points, lists: '["symptoms"]', findings: 1e44a1 472ecb 082c8c 8b2bde f71758 2c261c 7272a8 ec2614 e5ca9b 90fd4f 97667f cfa9ac c0152d c1cbc2 99e34f d5796e 6035d2 90878e 32f213 f5806b f9e810 f8fd11 06033c 0528e2 1e1d17 6b78ff b103eb 0ad4b8 f9e069 866ab3 eb7fce 60715c d5ba55 074c0f 7364c9 8e11ac 7c012f cf0c4b b75f00 18b843 9db5d0 6d27c0 1bce3b fa5ed6 2bfe92 b8da6b 5690ea 1763ce 79730b 33129e 457f58 22b4c8 de9e44 c9a1db 35be0f f99bde 3c388f 9a685a 5d6261 4efc08 ed0761 9db38f 904056 e95a65 036a81 8600ff 751d71 1f889e 5118fc b01246 83b2d5 e69c22 1ecc12 4f6f06 a095d8 0f0756 83ce2a 811204 ab0231 6c156e be1987 54111f 29660c ff163e 4ac8d6 c63d41 77553c 22042b 642ad7 c24e09 1c9594 06f98a 6f5625 0cc34a 4b879e 29954b 6a9cfa 7245e2 b98d73 9e31fe ac3dd0 e4043a a44026 da6527 ea3368 f84321 6834a8 695b2e 2f964e 4403cf 167810 671d63 57e39a 6a5d28 b37aea 5600ae 4f9529 71132f 249481 5bff0f f4a263, diagnoses: 94daae 92f75a 99a494 5109a5 046f05 dde929 5dc696 fce0d2 72a8df f67588 e26b13 ca5d9e 2b2dde 39fc9d d8ebf5 27dd65 e991ab b606d4 e2e8f6 143911 6d3f2d 2c2005 17930f fbb373 fd3554 cb9e0f 6685ef 09417d 3c6e05 36728e bca6cc 61cc82 443b2f 618ced b159f9 7d9a44 51c04d 279c71 da661e a3afa2 76df5f 6a82d5 a124b8 470851 163c93 0cbba6, needs_a_sign: true, bases: '{"common cold": -2.3, "flu": -3.8, "viral sore throat": -1.6, "laryngitis": -2.6, "middle ear infection": -2.3, "sinusitis": -2.7, "hay fever": -2.8, "bronchitis": -3.2, "pneumonia": -3.2, "asthma attack": -3.2, "COPD flare-up": -2.9, "bronchiectasis": -3.8, "tuberculosis": -3.3, "whooping cough": -3.4, "croup": -4.1, "epiglottitis": -3.1, "spasm of the vocal cords": -3.3, "collapsed lung": -3.5, "blood clot in the lung": -2.8, "lung tumour": -3.5, "broken rib": -4.9, "heart attack": -2.5, "unstable angina": -3.1, "stable angina": -3.1, "fluid on the lungs": -2.1, "pericarditis": -3.1, "myocarditis": -3.0, "atrial fibrillation": -3.3, "supraventricular tachycardia": -2.6, "acid reflux": -2.8, "torn oesophagus": -3.2, "groin hernia": -2.6, "stomach bug": -2.0, "tumour of the pancreas": -3.2, "anaphylaxis": -3.0, "scombroid fish poisoning": -3.0, "anaemia": -2.3, "fluid in the legs": -2.4, "cluster headache": -2.8, "panic attack": -3.2, "myasthenia gravis": -3.5, "Guillain-Barré syndrome": -3.1, "muscle spasms from a drug": -2.9, "lupus": -3.4, "sarcoidosis": -2.4, "early HIV infection": -2.9}', last-id: 518, rules: 00b59b 010390 013dfe 030421 037f8d 03b3d7 046ff8 051498 0535c3 05c9ad 071dfd 07e876 07e974 081224 08bf56 09773f 09bbbd 0a833b 0a842d 0a9abb 0a9c7b 0ab92d 0b05f7 0b1f1a 0b5d3e 0b64c7 0c0dbf 0c8531 0ca45f 0d26c8 0d392b 0d3d60 0e214b 0e765c 0e8d5f 0ed3fe 0f4d10 0f5b8c 101ca0 108178 115946 126282 133e91 139d50 150227 1549a2 159481 1596fc 159fd0 16cd49 17d065 19d856 19e2e6 1b19c2 1b2d50 1bb99d 1c0916 1c318a 1c8814 1c9331 1c9eab 1dcb57 1deeac 1ea9ab 1ef21a 1f0e01 1fa911 1fda9a 20748d 2163e0 224520 228cf2 22990f 22de73 23151d 23cc77 23fcd9 24086d 250196 253d52 2574f6 269f58 26a923 26bcf4 27a446 28202b 28bca4 28e984 28fc94 2926e4 2a450d 2a55e8 2a8dc0 2baf58 2d5855 2d5bf7 2fd7be 2fee87 3000f9 309e83 31a2c5 32229a 330143 332054 33565d 33902e 348716 34d182 366f3d 37261a 374dde 385e7a 38abb1 392d29 39720e 3ab4b0 3b6a86 3ba2f2 3bde38 3d4cd0 3db17e 3db23f 3e1fce 3e4cbd 3e5415 3e615e 3ec615 3f3025 3f5d9f 3fff60 406422 406c01 4070ff 40b257 420e7b 4237bd 430ed7 43738e 43cd98 43d1ea 4562c5 463390 473f05 476d11 47cd1b 47cd20 47f42d 484307 4901f2 491ca6 4958e5 4bcd21 4bf2bc 4c56ed 4ca36e 4cde16 4d593d 4d814d 4db0ed 4eb074 4ee2dc 4f0243 501905 50fcc6 5176bc 518154 518312 51f393 5296d1 52b047 537515 565010 56524d 581f64 588ca0 597d3b 59df2d 59e4ad 59f5f9 5a32c2 5b134e 5b43b7 5b4cf2 5b5385 5c65d1 5ce50a 5cfee8 5e3a5a 5f18fe 61af86 620188 622329 625aea 62923f 62c644 637613 637940 63d146 63d2b7 640e51 64fc47 6522e3 655a40 6628b7 66ab40 6727e4 6747b8 68a346 69c045 6a4604 6ad3f3 6b00b1 6b3552 6c2ce9 6c4380 6c5607 6c9b11 6cc397 6cd1c2 6e2cba 6e8132 6fb9ac 707171 711c67 7132fb 71b6d1 725a5f 73009a 7348fc 737313 73e208 740c72 741fcc 7432e1 746b3e 750417 75a23c 76dd95 76eed2 77b0aa 77c086 78e6df 790612 790df6 796a5f 79b343 7a4f3b 7a72de 7b97aa 7c8dba 7dab34 7dc1b0 7ddb28 7df284 7e5aa8 804159 8056a0 807d5f 80d144 813828 82105b 83320c 834f5a 83569b 839a41 83b832 83f4e7 8458d7 84761a 848d54 84c455 85dfea 8640d9 864b79 871ebf 8763b3 87a0a6 88afde 88fe1c 8923d4 89c8ac 8a1739 8b1f27 8cbaf6 8cf7de 8d0fdb 8e0ce1 8f0d39 8f62f5 8f7fc9 90ad2d 90dfb3 9144e4 91598e 917012 91edc3 923082 926e84 931d9f 937c67 93cca7 93f32c 950094 95f26d 969698 971240 98284d 98e2b7 99233e 9923c9 99f933 9a5e68 9b2144 9bf33f 9ca87a 9d3f2f 9df4f5 9e43c0 9f1aca 9f88d1 a0d58c a16d6a a2d30a a3e65d a47ff6 a51c5b a5ea7a a5fe37 a68cdf a6ae86 a71de2 a73f2c a74d06 a7ab41 a80029 a8a497 a9d0bd aa9710 aa9a27 ab9042 ac7f35 ac9dd5 acfb31 ad2d4e ad3ed6 ad529f ada3df adc9cb ae0068 ae9c0d afb924 b02ea5 b0bd4f b1bf12 b1de50 b1df30 b21e26 b26924 b36460 b41117 b41f35 b438c9 b48bcc b5a152 b5a67a b5ce5b b684fb b6b0aa b72388 b75fcf b80629 b8c266 ba570a ba5be9 baa76c baad8d bb41b0 bb50a1 bc0461 bc64ee bd1450 bd46b7 bdc5f4 bdca6a c099ba c0c032 c0cd5f c14733 c1535e c221a3 c2c8fb c3743b c38b21 c3e958 c44c17 c47678 c4bb17 c5d055 c5e5a7 c604b4 c64ef0 c6d290 c768a6 c850b6 c929c1 c9367e ca4e26 ca5cf7 ca5e09 cb14e4 cbbfae ccfced ce47d5 cea787 cf12f1 cfbe52 d0596b d079e7 d0df06 d12b88 d15763 d185ae d2655d d2691d d2898f d2b01c d2c3f7 d2de84 d2fd11 d36fc9 d3e15b d3f3af d41626 d4aaf5 d55377 d56d67 d5b3f6 d5fceb d63140 d712e8 d72ca3 d78309 d7be94 d940bb d9878c d99760 da450d dabb5a db2f1f dbb17e dcfce7 dd1e04 dd4f2f dd7f9c de539e e0994e e0c04a e185ee e19c05 e233ea e2cc53 e2f773 e4081b e416f1 e4dc49 e52ef7 e5843a e5f4a8 e6ad91 e6ca65 e754df e7a0b2 e80a13 e81ff7 e8ae96 e8eb21 e9d649 ea073a ea6c49 ea6ca8 ea8e96 eab08b eba8bc ebfca2 ec2313 ec30f9 ed5740 eddc13 ede929 ee55f8 ef115d ef9a25 efbde2 f026d6 f07e1f f0c132 f0f297 f100d3 f2904b f2b6c7 f32835 f35cc1 f3a8d8 f43f72 f57428 f5d712 f62f1c f71ab5 f840e0 fa37e3 fc35a2 fc3ba2 fcb30d fda8d9 fde2de fe41d6 fedbdc fee9ed}
softening: 1.6
sizes: {common cold: 151, flu: 60, viral sore throat: 132, laryngitis: 47, middle ear infection: 53, sinusitis: 72, hay fever: 39, bronchitis: 59, pneumonia: 57, asthma attack: 43, COPD flare-up: 30, bronchiectasis: 31, tuberculosis: 29, whooping cough: 9, croup: 8, epiglottitis: 41, spasm of the vocal cords: 11, collapsed lung: 23, blood clot in the lung: 46, lung tumour: 31, broken rib: 6, heart attack: 40, unstable angina: 44, stable angina: 29, fluid on the lungs: 48, pericarditis: 41, myocarditis: 25, atrial fibrillation: 40, supraventricular tachycardia: 43, acid reflux: 65, torn oesophagus: 24, groin hernia: 49, stomach bug: 100, tumour of the pancreas: 41, anaphylaxis: 56, scombroid fish poisoning: 30, anaemia: 90, fluid in the legs: 54, cluster headache: 50, panic attack: 45, myasthenia gravis: 36, Guillain-Barré syndrome: 47, muscle spasms from a drug: 49, lupus: 36, sarcoidosis: 41, early HIV infection: 67}
frequencies:
  fever: {values: [no, yes], counts: {common cold: [46, 105], flu: [11, 49], viral sore throat: [63, 69], laryngitis: [20, 27], middle ear infection: [22, 31], sinusitis: [62, 10], bronchitis: [21, 38], pneumonia: [16, 41], tuberculosis: [4, 25], croup: [3, 5], epiglottitis: [12, 29], stomach bug: [75, 25], early HIV infection: [10, 57]}, others: no}
  chills: {values: [no, yes], counts: {flu: [23, 37], pneumonia: [12, 45], stomach bug: [79, 21]}, others: no}
  sweating: {values: [no, yes], counts: {common cold: [63, 88], flu: [18, 42], heart attack: [12, 28], unstable angina: [22, 22], fluid on the lungs: [18, 30], panic attack: [17, 28], early HIV infection: [24, 43]}, others: no}
  tiredness: {values: [no, yes], counts: {flu: [14, 46], pneumonia: [18, 39], lung tumour: [10, 21], heart attack: [20, 20], unstable angina: [21, 23], stable angina: [11, 18], fluid on the lungs: [14, 34], myocarditis: [10, 15], stomach bug: [47, 53], tumour of the pancreas: [10, 31], anaemia: [13, 77], lupus: [15, 21], early HIV infection: [23, 44]}, others: no}
  exhaustion: {values: [no, yes], counts: {flu: [14, 46], anaemia: [36, 54], early HIV infection: [23, 44]}, others: no}
  muscle aches: {values: [no, yes], counts: {common cold: [60, 91], flu: [15, 45], pneumonia: [16, 41], stomach bug: [83, 17], early HIV infection: [29, 38]}, others: no}
  loss of appetite: {values: [no, yes], counts: {flu: [30, 30], pneumonia: [10, 47], lung tumour: [17, 14], heart attack: [16, 24], stomach bug: [36, 64]}, others: no}
  weight loss: {values: [no, yes], counts: {tuberculosis: [16, 13], lung tumour: [8, 23], tumour of the pancreas: [11, 30], early HIV infection: [22, 45]}, others: no}
  weight gain: {values: [no, yes], counts: {fluid in the legs: [18, 36]}, others: no}
  pale skin: {values: [no, yes], counts: {anaemia: [39, 51]}, others: no}
  swollen glands: {values: [no, yes], counts: {sarcoidosis: [10, 31], early HIV infection: [17, 50]}, others: no}
  headache: {values: [no, yes], counts: {common cold: [3, 148], flu: [0, 60], sinusitis: [18, 54], supraventricular tachycardia: [15, 28], stomach bug: [78, 22], anaemia: [2, 88], cluster headache: [3, 47], early HIV infection: [1, 66]}, others: no}
  sudden severe headache: {values: [no, yes], counts: {supraventricular tachycardia: [41, 2], cluster headache: [3, 47]}, others: no}
  face pain: {values: [no, yes], counts: {common cold: [43, 108], sinusitis: [0, 72], cluster headache: [4, 46]}, others: no}
  eye pain: {values: [no, yes], counts: {sinusitis: [19, 53], cluster headache: [5, 45]}, others: no}
  earache: {values: [no, yes], counts: {middle ear infection: [0, 53]}, others: no}
  sore throat: {values: [no, yes], counts: {common cold: [37, 114], flu: [17, 43], viral sore throat: [0, 132], laryngitis: [0, 47], bronchitis: [28, 31], epiglottitis: [0, 41], unstable angina: [38, 6], stable angina: [25, 4], early HIV infection: [30, 37]}, others: no}
  stiff neck: {values: [no, yes], others: no}
  runny or blocked nose: {values: [no, yes], counts: {common cold: [21, 130], flu: [29, 31], viral sore throat: [33, 99], middle ear infection: [24, 29], sinusitis: [3, 69], hay fever: [7, 32], bronchitis: [34, 25], pneumonia: [33, 24], croup: [5, 3], cluster headache: [18, 32]}, others: no}
  thick nasal discharge: {values: [no, yes], counts: {sinusitis: [25, 47]}, others: no}
  loss of smell: {values: [no, yes], counts: {sinusitis: [15, 57]}, others: no}
  itchy nose or throat: {values: [no, yes], counts: {hay fever: [5, 34]}, others: no}
  itchy eyes: {values: [no, yes], counts: {hay fever: [11, 28]}, others: no}
  watery eyes: {values: [no, yes], counts: {cluster headache: [22, 28]}, others: no}
  red eyes: {values: [no, yes], counts: {sarcoidosis: [19, 22]}, others: no}
  hoarse voice: {values: [no, yes], counts: {laryngitis: [3, 44], epiglottitis: [15, 26]}, others: no}
  trouble swallowing: {values: [no, yes], counts: {epiglottitis: [10, 31], myasthenia gravis: [13, 23]}, others: no}
  drooling: {values: [no, yes], counts: {croup: [2, 6], epiglottitis: [9, 32]}, others: no}
  mouth sores: {values: [no, yes], counts: {lupus: [14, 22], early HIV infection: [0, 67]}, others: no}
  cough: {values: [no, yes], counts: {common cold: [27, 124], flu: [14, 46], viral sore throat: [59, 73], laryngitis: [19, 28], middle ear infection: [28, 25], sinusitis: [10, 62], hay fever: [11, 28], bronchitis: [0, 59], pneumonia: [0, 57], asthma attack: [7, 36], COPD flare-up: [1, 29], bronchiectasis: [0, 31], tuberculosis: [0, 29], whooping cough: [0, 9], croup: [2, 6], blood clot in the lung: [19, 27], lung tumour: [1, 30], broken rib: [0, 6], acid reflux: [20, 45], tumour of the pancreas: [20, 21]}, others: no}
  phlegm: {values: [no, yes], counts: {common cold: [79, 72], bronchitis: [12, 47], pneumonia: [6, 51], COPD flare-up: [8, 22], bronchiectasis: [4, 27]}, others: no}
  coughing up blood: {values: [no, yes], counts: {pneumonia: [33, 24], bronchiectasis: [12, 19], tuberculosis: [11, 18], blood clot in the lung: [19, 27], lung tumour: [3, 28]}, others: no}
  coughing fits: {values: [no, yes], counts: {whooping cough: [2, 7], broken rib: [2, 4]}, others: no}
  barking cough: {values: [no, yes], counts: {croup: [2, 6]}, others: no}
  vomiting after coughing: {values: [no, yes], counts: {whooping cough: [0, 9]}, others: no}
  shortness of breath: {values: [no, yes], counts: {bronchitis: [22, 37], pneumonia: [20, 37], asthma attack: [7, 36], COPD flare-up: [8, 22], bronchiectasis: [9, 22], tuberculosis: [9, 20], croup: [4, 4], epiglottitis: [10, 31], collapsed lung: [6, 17], blood clot in the lung: [8, 38], lung tumour: [8, 23], broken rib: [3, 3], heart attack: [20, 20], unstable angina: [13, 31], stable angina: [15, 14], fluid on the lungs: [1, 47], pericarditis: [10, 31], myocarditis: [2, 23], atrial fibrillation: [10, 30], supraventricular tachycardia: [21, 22], torn oesophagus: [9, 15], anaphylaxis: [22, 34], scombroid fish poisoning: [17, 13], anaemia: [37, 53], panic attack: [14, 31], myasthenia gravis: [5, 31], Guillain-Barré syndrome: [18, 29], muscle spasms from a drug: [23, 26], lupus: [9, 27], sarcoidosis: [15, 26]}, others: no}
  struggling to breathe: {values: [no, yes], others: no}
  breathlessness on slight effort: {values: [no, yes], counts: {myocarditis: [11, 14]}, others: no}
  breathlessness at night: {values: [no, yes], counts: {fluid on the lungs: [12, 36]}, others: no}
  wheezing: {values: [no, yes], counts: {bronchitis: [22, 37], asthma attack: [7, 36], COPD flare-up: [3, 27], anaphylaxis: [23, 33], scombroid fish poisoning: [18, 12]}, others: no}
  noisy breathing in: {values: [no, yes], counts: {whooping cough: [5, 4], croup: [1, 7], epiglottitis: [10, 31], spasm of the vocal cords: [0, 11], anaphylaxis: [24, 32]}, others: no}
  choking feeling: {values: [no, yes], counts: {panic attack: [16, 29], muscle spasms from a drug: [20, 29]}, others: no}
  chest pain: {values: [no, yes], counts: {bronchitis: [1, 58], pneumonia: [1, 56], collapsed lung: [0, 23], blood clot in the lung: [0, 46], lung tumour: [3, 28], broken rib: [0, 6], heart attack: [0, 40], unstable angina: [0, 44], stable angina: [0, 29], fluid on the lungs: [0, 48], pericarditis: [0, 41], myocarditis: [0, 25], acid reflux: [21, 44], torn oesophagus: [2, 22], panic attack: [2, 43]}, others: no}
  pressing chest pain: {values: [no, yes], counts: {heart attack: [9, 31], unstable angina: [10, 34], stable angina: [12, 17], fluid on the lungs: [22, 26]}, others: no}
  stabbing chest pain: {values: [no, yes], counts: {pneumonia: [14, 43], collapsed lung: [5, 18], blood clot in the lung: [13, 33], lung tumour: [12, 19], broken rib: [2, 4], pericarditis: [7, 34], myocarditis: [7, 18], acid reflux: [42, 23], torn oesophagus: [7, 17]}, others: no}
  burning chest pain: {values: [no, yes], counts: {bronchitis: [17, 42], acid reflux: [31, 34]}, others: no}
  sudden chest pain: {values: [no, yes], counts: {pneumonia: [52, 5], collapsed lung: [1, 22], blood clot in the lung: [31, 15], broken rib: [0, 6], heart attack: [9, 31], unstable angina: [14, 30], stable angina: [15, 14], fluid on the lungs: [30, 18], pericarditis: [15, 26], acid reflux: [60, 5], torn oesophagus: [2, 22], panic attack: [11, 34]}, others: no}
  severe chest pain: {values: [no, yes], counts: {pneumonia: [49, 8], collapsed lung: [5, 18], blood clot in the lung: [22, 24], broken rib: [2, 4], heart attack: [10, 30], unstable angina: [24, 20], stable angina: [19, 10], fluid on the lungs: [29, 19], pericarditis: [21, 20], myocarditis: [18, 7], acid reflux: [52, 13], torn oesophagus: [6, 18], panic attack: [36, 9]}, others: no}
  chest pain at rest: {values: [no, yes], counts: {collapsed lung: [13, 10], unstable angina: [13, 31]}, others: no}
  pain spreading to arm or jaw: {values: [no, yes], counts: {heart attack: [0, 40], unstable angina: [0, 44], stable angina: [0, 29], fluid on the lungs: [0, 48]}, others: no}
  upper back pain: {values: [no, yes], counts: {bronchitis: [15, 44], pneumonia: [9, 48], blood clot in the lung: [0, 46], lung tumour: [3, 28], broken rib: [0, 6], heart attack: [10, 30], unstable angina: [7, 37], stable angina: [5, 24], fluid on the lungs: [5, 43], pericarditis: [0, 41], torn oesophagus: [2, 22], tumour of the pancreas: [17, 24]}, others: no}
  pain on breathing in: {values: [no, yes], counts: {pneumonia: [32, 25], collapsed lung: [1, 22], blood clot in the lung: [10, 36], broken rib: [0, 6], pericarditis: [13, 28]}, others: no}
  palpitations: {values: [no, yes], counts: {pericarditis: [15, 26], myocarditis: [8, 17], atrial fibrillation: [0, 40], supraventricular tachycardia: [0, 43], scombroid fish poisoning: [9, 21], panic attack: [13, 32]}, others: no}
  irregular heartbeat: {values: [no, yes], counts: {atrial fibrillation: [7, 33]}, others: no}
  dizziness: {values: [no, yes], counts: {atrial fibrillation: [16, 24], supraventricular tachycardia: [2, 41], stomach bug: [84, 16], anaphylaxis: [23, 33], scombroid fish poisoning: [14, 16], anaemia: [7, 83], panic attack: [14, 31]}, others: no}
  fainting: {values: [no, yes], counts: {blood clot in the lung: [12, 34], anaphylaxis: [25, 31]}, others: no}
  swollen legs: {values: [no, yes], counts: {blood clot in the lung: [0, 46], fluid on the lungs: [0, 48], fluid in the legs: [0, 54]}, others: no}
  leg pain: {values: [no, yes], counts: {blood clot in the lung: [45, 1], fluid on the lungs: [38, 10], fluid in the legs: [0, 54]}, others: no}
  joint pain: {values: [no, yes], counts: {heart attack: [37, 3], unstable angina: [40, 4], stable angina: [25, 4], fluid in the legs: [53, 1], lupus: [0, 36], sarcoidosis: [0, 41]}, others: no}
  stomach pain: {values: [no, yes], counts: {heart attack: [12, 28], unstable angina: [19, 25], stable angina: [12, 17], fluid on the lungs: [47, 1], pericarditis: [23, 18], acid reflux: [5, 60], torn oesophagus: [1, 23], stomach bug: [26, 74], tumour of the pancreas: [9, 32], anaphylaxis: [14, 42], panic attack: [33, 12]}, others: no}
  heartburn: {values: [no, yes], counts: {acid reflux: [15, 50]}, others: no}
  nausea or vomiting: {values: [no, yes], counts: {heart attack: [14, 26], unstable angina: [18, 26], acid reflux: [46, 19], torn oesophagus: [0, 24], stomach bug: [13, 87], tumour of the pancreas: [25, 16], anaphylaxis: [28, 28], scombroid fish poisoning: [15, 15], panic attack: [24, 21], early HIV infection: [28, 39]}, others: no}
  repeated vomiting: {values: [no, yes], counts: {torn oesophagus: [4, 20], stomach bug: [70, 30]}, others: no}
  vomiting blood: {values: [no, yes], counts: {acid reflux: [46, 19], torn oesophagus: [4, 20]}, others: no}
  diarrhoea: {values: [no, yes], counts: {tumour of the pancreas: [20, 21], anaphylaxis: [24, 32], scombroid fish poisoning: [15, 15], early HIV infection: [30, 37], stomach bug: [14, 86]}, others: no}
  bloating: {values: [no, yes], counts: {groin hernia: [18, 31], stomach bug: [67, 33]}, others: no}
  black stools: {values: [no, yes], counts: {acid reflux: [45, 20], anaemia: [44, 46]}, others: no}
  blood in stools: {values: [no, yes], counts: {anaemia: [35, 55]}, others: no}
  dark urine and pale stools: {values: [no, yes], counts: {tumour of the pancreas: [8, 33]}, others: no}
  yellow skin: {values: [no, yes], counts: {tumour of the pancreas: [11, 30]}, others: no}
  groin pain: {values: [no, yes], counts: {groin hernia: [0, 49]}, others: no}
  lump in the groin: {values: [no, yes], counts: {groin hernia: [6, 43]}, others: no}
  heavy periods: {values: [no, yes], counts: {anaemia: [68, 22]}, others: no}
  rash: {values: [no, yes], counts: {anaphylaxis: [0, 56], scombroid fish poisoning: [0, 30], lupus: [1, 35]}, others: no}
  itchy rash: {values: [no, yes], counts: {anaphylaxis: [0, 56], scombroid fish poisoning: [0, 30]}, others: no}
  rash on the cheeks: {values: [no, yes], counts: {lupus: [1, 35]}, others: no}
  flushing: {values: [no, yes], counts: {scombroid fish poisoning: [1, 29]}, others: no}
  swollen face: {values: [no, yes], counts: {anaphylaxis: [0, 56]}, others: no}
  anxiety: {values: [no, yes], counts: {supraventricular tachycardia: [15, 28], panic attack: [16, 29]}, others: no}
  fear of dying: {values: [no, yes], counts: {panic attack: [13, 32]}, others: no}
  sense of unreality: {values: [no, yes], counts: {panic attack: [13, 32]}, others: no}
  irritability: {values: [no, yes], counts: {middle ear infection: [21, 32]}, others: no}
  numbness or tingling: {values: [no, yes], counts: {panic attack: [4, 41], Guillain-Barré syndrome: [3, 44]}, others: no}
  tingling feet: {values: [no, yes], counts: {Guillain-Barré syndrome: [17, 30]}, others: no}
  muscle weakness: {values: [no, yes], counts: {cluster headache: [49, 1], myasthenia gravis: [4, 32], Guillain-Barré syndrome: [0, 47]}, others: no}
  weakness on one side: {values: [no, yes], counts: {Guillain-Barré syndrome: [21, 26]}, others: no}
  weakness on both sides: {values: [no, yes], counts: {myasthenia gravis: [28, 8], Guillain-Barré syndrome: [10, 37]}, others: no}
  weakness worse with use: {values: [no, yes], counts: {myasthenia gravis: [18, 18]}, others: no}
  double vision: {values: [no, yes], counts: {myasthenia gravis: [9, 27]}, others: no}
  drooping eyelids: {values: [no, yes], counts: {myasthenia gravis: [11, 25], muscle spasms from a drug: [19, 30]}, others: no}
  slurred speech: {values: [no, yes], counts: {myasthenia gravis: [12, 24]}, others: no}
  tired or painful jaw: {values: [no, yes], counts: {myasthenia gravis: [7, 29]}, others: no}
  muscle spasms: {values: [no, yes], counts: {muscle spasms from a drug: [0, 49]}, others: no}
  eyes rolling: {values: [no, yes], counts: {muscle spasms from a drug: [19, 30]}, others: no}
  seizure: {values: [no, yes], counts: {sarcoidosis: [19, 22]}, others: no}
  worse on exertion: {values: [no, yes], counts: {collapsed lung: [15, 8], unstable angina: [7, 37], stable angina: [1, 28], fluid on the lungs: [15, 33], myocarditis: [9, 16], atrial fibrillation: [13, 27]}, others: no}
  worse lying down: {values: [no, yes], counts: {fluid on the lungs: [11, 37], pericarditis: [14, 27], myocarditis: [12, 13], acid reflux: [27, 38]}, others: no}
  worse after eating: {values: [no, yes], counts: {acid reflux: [18, 47]}, others: no}
  worse at night: {values: [no, yes], counts: {bronchitis: [26, 33], pneumonia: [21, 36], croup: [4, 4]}, others: no}
  worse with movement: {values: [no, yes], counts: {broken rib: [0, 6]}, others: no}
  worse on straining: {values: [no, yes], counts: {groin hernia: [15, 34]}, others: no}
  worsening with less effort: {values: [no, yes], counts: {unstable angina: [15, 29]}, others: no}
  recent cold or virus: {values: [no, yes], counts: {laryngitis: [20, 27], sinusitis: [25, 47], asthma attack: [8, 35], spasm of the vocal cords: [7, 4], pericarditis: [9, 32], myocarditis: [7, 18], Guillain-Barré syndrome: [10, 37]}, others: no}
  contact with someone ill: {values: [no, yes], counts: {common cold: [48, 103], viral sore throat: [25, 107], whooping cough: [2, 7], stomach bug: [60, 40]}, others: no}
  contact with an allergen: {values: [no, yes], counts: {anaphylaxis: [8, 48]}, others: no}
  recent meal of tuna or similar fish: {values: [no, yes], counts: {scombroid fish poisoning: [0, 30]}, others: no}
  allergies: {values: [no, yes], counts: {sinusitis: [14, 58], hay fever: [8, 31], asthma attack: [9, 34], anaphylaxis: [5, 51]}, others: no}
  asthma: {values: [no, yes], counts: {sinusitis: [7, 65], hay fever: [12, 27], pneumonia: [27, 30], asthma attack: [0, 43], bronchiectasis: [8, 23], whooping cough: [8, 1], spasm of the vocal cords: [5, 6], acid reflux: [17, 48], stomach bug: [87, 13], panic attack: [22, 23]}, others: no}
  COPD: {values: [no, yes], counts: {bronchitis: [11, 48], pneumonia: [14, 43], COPD flare-up: [0, 30], bronchiectasis: [15, 16], collapsed lung: [8, 15], atrial fibrillation: [13, 27]}, others: no}
  cystic fibrosis: {values: [no, yes], counts: {bronchiectasis: [3, 28]}, others: no}
  heart disease: {values: [no, yes], counts: {heart attack: [10, 30], unstable angina: [10, 34], stable angina: [8, 21], fluid on the lungs: [3, 45], atrial fibrillation: [14, 26]}, others: no}
  heart failure: {values: [no, yes], counts: {pneumonia: [17, 40], fluid on the lungs: [0, 48], fluid in the legs: [13, 41]}, others: no}
  high blood pressure: {values: [no, yes], counts: {epiglottitis: [17, 24], heart attack: [10, 30], unstable angina: [12, 32], stable angina: [9, 20], fluid on the lungs: [9, 39], atrial fibrillation: [5, 35], stomach bug: [94, 6], lupus: [18, 18]}, others: no}
  diabetes: {values: [no, yes], counts: {tuberculosis: [7, 22], epiglottitis: [16, 25], heart attack: [12, 28], unstable angina: [8, 36], stable angina: [7, 22], atrial fibrillation: [11, 29], stomach bug: [88, 12], tumour of the pancreas: [13, 28]}, others: no}
  earlier blood clot: {values: [no, yes], counts: {blood clot in the lung: [13, 33], fluid in the legs: [20, 34]}, others: no}
  cancer: {values: [no, yes], counts: {blood clot in the lung: [16, 30], broken rib: [1, 5]}, others: no}
  recent surgery or bed rest: {values: [no, yes], counts: {pneumonia: [30, 27], blood clot in the lung: [0, 46]}, others: no}
  smoking: {values: [no, yes], counts: {common cold: [71, 80], flu: [12, 48], viral sore throat: [54, 78], laryngitis: [16, 31], sinusitis: [23, 49], bronchitis: [27, 32], pneumonia: [22, 35], COPD flare-up: [8, 22], spasm of the vocal cords: [6, 5], collapsed lung: [5, 18], lung tumour: [0, 31], heart attack: [1, 39], unstable angina: [14, 30], stable angina: [10, 19], acid reflux: [18, 47], stomach bug: [65, 35], tumour of the pancreas: [16, 25], lupus: [10, 26]}, others: no}
  caffeine or stimulants: {values: [no, yes], counts: {epiglottitis: [16, 25], supraventricular tachycardia: [0, 43], muscle spasms from a drug: [15, 34]}, others: no}
  new antipsychotic or anti-sickness drug: {values: [no, yes], counts: {muscle spasms from a drug: [5, 44]}, others: no}
  risk of HIV: {values: [no, yes], counts: {tuberculosis: [14, 15], early HIV infection: [3, 64]}, others: no}
evidence:
  threshold: 2
expected:
  table: primary-care.csv
  cases: 2168
  version: 0.2.0
  accuracy: 0.9926
  guessing: 0.0696
  interview_accuracy: 0.9932
  questions: 6.1
  found:
    common cold: 10/10
    flu: 5/6
    viral sore throat: 6/6
    laryngitis: 5/5
    middle ear infection: 6/6
    sinusitis: 6/6
    hay fever: 6/6
    bronchitis: 6/6
    pneumonia: 6/6
    asthma attack: 6/6
    COPD flare-up: 5/5
    bronchiectasis: 6/6
    tuberculosis: 5/5
    whooping cough: 5/5
    croup: 5/5
    epiglottitis: 33/33
    spasm of the vocal cords: 5/5
    collapsed lung: 23/23
    blood clot in the lung: 35/35
    lung tumour: 5/5
    broken rib: 5/5
    heart attack: 32/33
    unstable angina: 32/33
    stable angina: 4/5
    fluid on the lungs: 33/33
    pericarditis: 6/6
    myocarditis: 5/5
    atrial fibrillation: 5/5
    supraventricular tachycardia: 6/6
    acid reflux: 6/6
    torn oesophagus: 5/5
    groin hernia: 6/6
    stomach bug: 5/5
    tumour of the pancreas: 6/6
    anaphylaxis: 35/35
    scombroid fish poisoning: 5/5
    anaemia: 6/6
    fluid in the legs: 5/5
    cluster headache: 8/8
    panic attack: 5/5
    myasthenia gravis: 5/5
    Guillain-Barré syndrome: 35/35
    muscle spasms from a drug: 6/6
    lupus: 6/6
    sarcoidosis: 6/6
    early HIV infection: 7/7
  flagged:
    epiglottitis: 33/33
    collapsed lung: 23/23
    blood clot in the lung: 35/35
    heart attack: 33/33
    unstable angina: 33/33
    fluid on the lungs: 33/33
    anaphylaxis: 35/35
    Guillain-Barré syndrome: 35/35
  false_alarms:
    epiglottitis: 0/445
    collapsed lung: 1/455
    blood clot in the lung: 0/443
    heart attack: 2/445
    unstable angina: 3/445
    fluid on the lungs: 0/445
    anaphylaxis: 0/443
    Guillain-Barré syndrome: 0/443
fitted: 458056
