# Tệp minh họa cách viết luật, do một mô hình ngôn ngữ soạn và chưa được bác sĩ thẩm định.
# Điểm số là giả định, không dựa trên số liệu người bệnh. Không dùng để khám chữa bệnh.
# Lệnh `whydx init respiratory-vi` tạo một bản sao để chỉnh sửa.
format: 1
name: Ho, cảm lạnh hay cúm (minh họa)
description: >-
  Bộ luật giả định cho người lớn mới bị ho, sổ mũi hoặc đau họng.
  Chỉ để minh họa cách whydx hoạt động, không thay cho lời khuyên của bác sĩ.
language: vi
target: chẩn đoán
method: points  # mỗi luật được thỏa sẽ cộng điểm cho chẩn đoán của nó

findings:
  khó thở:
    question: Người bệnh có khó thở không?
    values: [không, gắng sức, khi nghỉ]
    labels: {gắng sức: khi gắng sức, khi nghỉ: cả khi nghỉ ngơi}
  nhiệt độ:
    question: Thân nhiệt là bao nhiêu?
    help: Lấy số đo cao nhất trong 24 giờ qua.
    synonyms: [sốt, thân nhiệt]  # cách gọi khác, dùng cho `consult --tell`
    type: number
    unit: °C
    range: [30, 45]
  cứng gáy:
    question: Người bệnh có bị cứng gáy không?
    synonyms: [cứng cổ]
    help: Không cúi được cằm chạm ngực.
    values: [có, không]
    ask_if: {sốt: có}  # không hỏi nếu người bệnh không sốt
  ho:
    question: Người bệnh có ho không?
    values: [không, khan, đờm]
    labels: {khan: ho khan, đờm: ho có đờm}
  đờm lẫn máu:
    question: Đờm có lẫn máu không?
    synonyms: [ho ra máu]
    values: [có, không]
    ask_if: {ho: đờm}
    otherwise: không  # giá trị khi không hỏi
  khởi phát:
    question: Bệnh khởi phát như thế nào?
    help: Đột ngột nghĩa là đang khỏe mà đổ bệnh chỉ trong vài giờ.
    values: [đột ngột, từ từ]
  đau mỏi cơ:
    question: Người bệnh có đau mỏi cơ toàn thân không?
    values: [có, không]
  mũi:
    question: Tình trạng mũi thế nào?
    values: [bình thường, sổ mũi, nghẹt mũi]
  đau họng:
    question: Người bệnh có đau họng không?
    values: [có, không]
  amiđan có mủ:
    question: Amiđan có mủ hoặc mảng trắng không?
    values: [có, không]
    ask_if: {đau họng: có}
    otherwise: không
  xét nghiệm cúm:
    label: xét nghiệm nhanh cúm
    question: Kết quả xét nghiệm nhanh cúm thế nào?
    values: [dương tính, âm tính]
    cost: 20  # dấu hiệu tốn kém được hỏi sau cùng, hoặc không hỏi
    ask_if: {sốt: có}
  x-quang:
    label: X-quang ngực
    question: Kết quả chụp X-quang ngực thế nào?
    values: [bình thường, đám mờ]
    labels: {đám mờ: có đám mờ mới}
    cost: 50
    ask_if: {dấu hiệu ở phổi: có}

  # Các dấu hiệu sau do luật suy ra, không bao giờ hỏi.
  sốt: {values: [có, không], derived: true, otherwise: không}
  hội chứng cúm: {values: [có, không], derived: true, otherwise: không}
  dấu hiệu ở phổi: {values: [có, không], derived: true, otherwise: không}

diagnoses:
  cảm lạnh:
    label: cảm lạnh thông thường
    advice: Nghỉ ngơi và uống đủ nước. Đi khám lại nếu bệnh nặng lên hoặc kéo dài quá mười ngày.
  cúm:
    label: bệnh cúm
    advice: Nghỉ tại nhà, hạn chế tiếp xúc. Đi khám trong ngày nếu đang mang thai, trên 65 tuổi hoặc có bệnh mạn tính.
  viêm họng liên cầu:
    advice: Nên đi khám để được xét nghiệm dịch họng xác định bệnh.
  viêm phổi:
    advice: Đi khám bác sĩ ngay trong ngày.
  khác:
    label: không thuộc các bệnh này
    base: 0.5  # là kết quả khi không luật nào ủng hộ chẩn đoán khác
    advice: Bộ luật này chỉ biết bốn bệnh. Hãy đi khám nếu triệu chứng kéo dài.

rules:
  # Chuỗi suy luận: từ nhiệt độ suy ra sốt, rồi từ sốt suy ra hai dấu hiệu còn lại.
  - id: sốt
    if:
      nhiệt độ: {at_least: 38}
    then: {sốt: có}

  - id: hội-chứng-cúm
    if:
      sốt: có
      ho: [khan, đờm]
      khởi phát: đột ngột
    then: {hội chứng cúm: có}

  - id: phổi
    if:
      sốt: có
      ho: {not: không}
      khó thở: [gắng sức, khi nghỉ]
    then: {dấu hiệu ở phổi: có}

  # Cảnh báo luôn đứng đầu kết quả, dù chẩn đoán là gì; các câu hỏi của nó không bao giờ bị bỏ qua.
  - id: khó-thở
    if: {khó thở: khi nghỉ}
    alert: Khó thở cả khi nghỉ ngơi. Hãy đi cấp cứu ngay.

  - id: cứng-gáy
    if: {sốt: có, cứng gáy: có}
    alert: Sốt kèm cứng gáy có thể là viêm màng não. Hãy đi cấp cứu ngay.

  - id: ho-máu
    if: {đờm lẫn máu: có}
    alert: Ho ra máu. Hãy đi khám bác sĩ ngay trong ngày.

  # Mỗi luật dưới đây cộng điểm cho một chẩn đoán.
  - id: cảm-mũi
    if:
      mũi: [sổ mũi, nghẹt mũi]
    then: cảm lạnh
    points: 2

  - id: cảm-họng
    if:
      đau họng: có
      amiđan có mủ: không
      sốt: không
    then: cảm lạnh
    points: 1

  - id: cúm-điển-hình
    if:
      hội chứng cúm: có
    then: cúm
    points: 3

  - id: cúm-đau-cơ
    if:
      đau mỏi cơ: có
      nhiệt độ: {above: 38.5}
    then: cúm
    points: 1.5

  - id: cúm-xét-nghiệm
    if:
      xét nghiệm cúm: dương tính
    then: cúm
    points: 2.5
    note: Xét nghiệm nhanh âm tính không loại trừ được cúm, nên không luật nào dùng kết quả âm tính.

  - id: liên-cầu
    if:
      amiđan có mủ: có
      sốt: có
      ho: không
    then: viêm họng liên cầu
    points: 4.2

  - id: viêm-phổi
    if:
      dấu hiệu ở phổi: có
    then: viêm phổi
    points: 3.5

  - id: viêm-phổi-x-quang
    if:
      x-quang: đám mờ
    then: viêm phổi
    points: 4

# Các ca giả định để lệnh `whydx check` chạy thử. Dấu hiệu không ghi được coi là chưa rõ.
examples:
  - name: cảm lạnh
    answers: {nhiệt độ: 37.1, khó thở: không, ho: khan, mũi: sổ mũi, đau họng: có, amiđan có mủ: không}
    expect: cảm lạnh
    alerts: []

  - name: cúm điển hình
    answers:
      nhiệt độ: 39.2
      khó thở: không
      ho: khan
      khởi phát: đột ngột
      đau mỏi cơ: có
      xét nghiệm cúm: dương tính
    expect: cúm
    status: settled

  - name: đau họng mà không ho
    answers: {nhiệt độ: 38.4, ho: không, mũi: bình thường, đau họng: có, amiđan có mủ: có}
    expect: viêm họng liên cầu

  - name: viêm phổi nặng
    answers: {nhiệt độ: 39, khó thở: khi nghỉ, ho: đờm, đờm lẫn máu: có, khởi phát: từ từ, x-quang: đám mờ}
    expect: viêm phổi
    alerts: [khó-thở, ho-máu]

  - name: sốt kèm cứng gáy
    answers: {nhiệt độ: 38, cứng gáy: có}
    status: undecided
    alerts: [cứng-gáy]

  - name: không có triệu chứng
    answers: {nhiệt độ: 36.8, khó thở: không, ho: không, mũi: bình thường, đau họng: không}
    expect: khác
