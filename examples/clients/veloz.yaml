# The same bot for another company, on SMS: a limit in characters takes the place of the words.
personality:
  extends: suporte
  unset: [communication.max_words]
  communication:
    markup: plain
    max_characters: 300
  variables:
    empresa: Veloz Entregas
    horario: todos os dias, das 7h às 22h
