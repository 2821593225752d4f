# The bundled support bot for one company: only the values differ.
personality:
  extends: suporte
  variables:
    empresa: Livraria Aurora
    horario: de segunda a sexta, das 9h às 18h
