# Every key of this release. It must keep loading, whole and unchanged.
agent: {id: a, name: A, version: 1.0.0, enabled: yes, template: no, description: d, tags: [t]}
personality:
  extends: [parent.yaml]
  x-note: ignored
  role: r
  backstory: b
  expertise: {replace: [e]}
  limitations: ["Rule: l"]
  tone: direct
  verbosity: minimal
  language: es-MX
  languages_supported: [es, no]
  emoji_style: heavy
  prefix: p
  error_style: terse
  communication:
    formality: colloquial
    humor: none
    personality: creative
    response_style: bullet points
    quirks: [q]
    avoid_topics: [a]
    catchphrases: [c]
  sample_exchanges: [{user: u, reply: r}]
  custom_directives: [d]
  templates:
    greeting: {name}
    unknown_command: u
    permission_denied: p
    error: "{{.Error}}"
    success: {{.Summary}}
    busy: b
  behavior:
    proactive: on
    ask_confirmation: off
    show_reasoning: true
    thread_replies: false
    typing_indicator: true
    acknowledge_receipt: false
llm: {provider: p, model: m}
memory: {enabled: true, window_size: 3}
skills: {enabled: true, path: s/, categories: [c]}
tools:
  shared_knowledge: {enabled: true, dir: k, db_path: k/db}
schedules:
  - name: n
    cron: "@daily"
    action: {kind: run_tool, target: t}
    output_room: "!r:s"
    on_failure: {notify_room: "!n:s", escalate_to: e}
