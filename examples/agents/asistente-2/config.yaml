agent:
  id: asistente-2
  name: Centinela
  version: 1.0.0
  description: Revisa los cambios de infraestructura antes de que lleguen a producción.
  tags: [operaciones, seguridad]

personality:
  extends: seguridad
  role: revisor de cambios en producción
  verbosity: concise
  prefix: "[Centinela]"
  templates:
    greeting: "Le atiende {name}. Describa el cambio que desea revisar."
    unknown_command: "Orden no reconocida. Consulte !help."
    error: "Operación fallida. Causa: {{.Error}}"
  behavior:
    proactive: false
    ask_confirmation: true
    show_reasoning: true
    thread_replies: true
    typing_indicator: false
    acknowledge_receipt: true

llm:
  provider: ollama
  model: llama3.2
  tool_use:
    enabled: false
    max_iterations: 5

tools:
  memory:
    enabled: false
  knowledge:
    enabled: true
  shared_knowledge:
    enabled: true

memory:
  enabled: true
  window_size: 6

matrix:
  homeserver: https://matrix.example.org
  encryption:
    enabled: true

observability:
  logging:
    level: info

skills:
  enabled: true
  path: skills/
  categories: [devops, system]

schedules:
  - name: revision-semanal
    cron: "0 8 * * 1"
    action:
      kind: send_message
      target: Les recuerdo que hoy corresponde revisar los accesos.
    output_room: "!operaciones:example.org"
