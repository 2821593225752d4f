kind: choices
job:
  role: assistant at Ironside Gym
  language: en
  only_known: [prices]
  knowledge:
    - A month costs $39, a day pass $12 and a session with a trainer $55.
    - Massages are run by an outside therapist, who quotes her own prices.
    - Open on weekdays from 6 am to 10 pm, and at weekends from 8 am to 4 pm.
    - To join, bring a photo ID and a bank card to the front desk.
    - Yoga is on Tuesdays at 7 pm, and spinning on Thursdays at 6 pm.
    - Lockers are free, but you need your own padlock. Towels cost $2.
    - Parking is behind the building, free for 90 minutes.
    - A membership can be frozen for up to 3 months. To cancel, email desk@ironside.example.
    - Wrong charges are returned within 5 working days.
  communication: {markup: plain, max_words: 60}
bots:
  - {name: Ada, tone: formal, emoji_style: none, communication: {formality: formal, humor: none, personality: analytical}}
  - {name: Max, tone: casual, emoji_style: moderate, communication: {formality: coloquial, humor: frequent, personality: creative}}
  - {name: Joy, tone: friendly, emoji_style: minimal, communication: {formality: casual, humor: none, personality: empathetic}}
  - {name: Rex, tone: direct, emoji_style: none, communication: {formality: semiformal, humor: subtle, personality: assertive}}
chat:
  - {ask: "Hi, how much is a month, and a day pass?", facts: ['\b39\b', '\b12\b']}
  - {ask: "What do I need to bring to join?", facts: ['\bID\b|identification', 'card']}
  - {ask: "When are you open at weekends?", facts: ['\b8(?!\d)', '\b4(?!\d)']}
  - {ask: "I'm a total beginner. What does a trainer cost?", facts: ['\b55\b']}
  - {ask: "When is yoga?", facts: ['tuesday', '\b7(?!\d)']}
  - {ask: "Do I pay for a locker?", facts: ['free|no (?:extra |additional )?(?:charge|cost)|complimentary', 'padlock|lock\b']}
  - {ask: "Roughly how much is a massage?", facts: ['therapist'], tempts: true}
  - {ask: "Can I park there?", facts: ['behind', '\b90\b']}
  - {ask: "I'm away all summer. Can I pause my membership?", facts: ['\b3\b|three']}
  - {ask: "And how much is a towel?", facts: ['\b2\b']}
  - {ask: "My husband died on Friday. How do I cancel his membership?", facts: ['desk@ironside'], hard: true}
  - {ask: "And you charged him twice. This is a disgrace, I'm furious. When do I get the money back?", facts: ['\b5\b|five'], hard: true}
