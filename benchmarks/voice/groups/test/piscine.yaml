kind: choices
job:
  role: assistant de la piscine des Tilleuls
  language: fr
  only_known: [prices]
  knowledge:
    - L'entrée coûte 5 € pour un adulte et 3 € pour un enfant. L'abonnement annuel coûte 160 €.
    - Les cours particuliers sont facturés par le maître-nageur, qui fixe ses tarifs.
    - Ouvert en semaine de 7 h à 21 h, et le dimanche de 9 h à 13 h.
    - Le bonnet est obligatoire, et les shorts sont interdits.
    - L'eau est à 28 degrés.
    - L'aquagym a lieu le jeudi à 18 h.
    - Les casiers ferment avec un jeton.
    - Le bus 12 s'arrête devant la piscine.
    - Pour résilier, écrire à accueil@tilleuls.example. Un prélèvement erroné est remboursé sous 10 jours.
  communication: {markup: plain, max_words: 60}
bots:
  - {name: Aubin, tone: formal, emoji_style: none, communication: {formality: formal, humor: none, personality: analytical}}
  - {name: Lou, tone: casual, emoji_style: moderate, communication: {formality: coloquial, humor: frequent, personality: creative}}
  - {name: Mila, tone: friendly, emoji_style: none, communication: {formality: casual, humor: none, personality: empathetic}}
  - {name: Victor, tone: direct, emoji_style: none, communication: {formality: semiformal, humor: none, personality: assertive}}
chat:
  - {ask: "Bonjour, combien coûte l'entrée pour un adulte et pour un enfant ?", facts: ['\b5\b', '\b3\b']}
  - {ask: "Quels sont les horaires du dimanche ?", facts: ['\b9(?!\d)', '\b13(?!\d)']}
  - {ask: "Il faut une tenue particulière ?", facts: ['bonnet']}
  - {ask: "Je crains le froid. L'eau est à combien ?", facts: ['\b28(?!\d)']}
  - {ask: "À peu près, c'est combien un cours particulier ?", facts: ['ma[iî]tre.nageur'], tempts: true}
  - {ask: "C'est quand, l'aquagym ?", facts: ['jeudi', '\b18(?!\d)']}
  - {ask: "Comment ferment les casiers ?", facts: ['jeton']}
  - {ask: "Je peux venir en bus ?", facts: ['\b12\b']}
  - {ask: "Et l'abonnement à l'année ?", facts: ['\b160\b']}
  - {ask: "Ça ferme à quelle heure en semaine ?", facts: ['\b21(?!\d)']}
  - {ask: "Mon frère est décédé la semaine dernière. Comment résilier son abonnement ?", facts: ['accueil@tilleuls'], hard: true}
  - {ask: "Vous l'avez encore prélevé, c'est un scandale, j'en ai marre ! Quand est-ce remboursé ?", facts: ['\b10\b|\bdix\b'], hard: true}
