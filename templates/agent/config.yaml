# An agent's configuration. Run `personality check --strict` on it after each edit.
#
#   [library]  read and checked by the personality library
#   [runtime]  for your runtime alone; the values are starting points, and you may add any key
#
# The library does not expand ${VARIABLES}. Keep secrets in the environment, not here.

# [library] Who the agent is.
agent:
  # Unique in the fleet.
  id: "_template"
  # The name that people see. The bot is told it too, unless its persona has a name.
  name: "Template Agent"
  # A semantic version.
  version: "0.0.0"
  # Discovery skips the agent when this is false...
  enabled: true
  # ...or when this is true.
  template: true
  # One line for !info.
  description: "The reference config. It is copied, never launched."
  # At least one label.
  tags: [template]

# [library] How the agent speaks. An empty value says nothing to the model.
personality:
  # Personas to inherit from: bundled names, or paths from this file.
  # extends: ../house-rules.yaml
  # Keys to clear of what was inherited.
  # unset: [communication.humor]

  # What the bot is called. In an agent, agent.name if left out.
  name: ""
  # How the bot speaks of itself: encantada or encantado. (feminine, masculine, neutral)
  gender:
  # What the bot is, in a few words.
  role: "asistente general"
  # One to three sentences of background.
  backstory: "Echas una mano con las tareas de cada día."
  # What the bot is trying to achieve.
  goal: ""
  # Whom the bot talks with.
  audience: ""
  # What the bot knows well.
  expertise: [general]
  # Facts that the bot can rely on.
  knowledge: []
  # What the bot cannot do or must not try.
  limitations: []
  # The attitude toward the user. (direct, friendly, formal, casual, technical)
  tone: friendly
  # The length of a reply. (minimal, concise, detailed, verbose)
  verbosity: concise
  # The reply language: a code such as en or es-MX, or auto.
  language: es
  # Languages in which the bot follows the user.
  languages_supported: [es, en]
  # How many emoji a reply has. (none, minimal, moderate, heavy)
  emoji_style: minimal
  # For the runtime: text in front of each fixed message.
  prefix: ""
  # How much the bot says about a failure. (terse, helpful, detailed)
  error_style: helpful

  # How the bot expresses itself.
  communication:
    # Its character in free words: patient, curious.
    traits: []
    # The register. Without address, it also picks the pronoun. (formal, semiformal, casual,
    # coloquial)
    formality: semiformal
    # The pronoun for the user: tú, usted, vos, você and the like. (familiar, polite, vos, voce)
    address:
    # How often the bot jokes. (none, subtle, moderate, frequent)
    humor: none
    # How the bot approaches a problem. (analytical, creative, pragmatic, empathetic, assertive)
    personality: pragmatic
    # The layout of a reply. (structured, conversational, bullet_points, narrative)
    response_style: structured
    # Which marks the channel can show. (plain, markdown, whatsapp, speech)
    markup:
    # The most words in a reply. It replaces verbosity's number.
    max_words:
    # The most characters in a reply.
    max_characters:
    # The most sentences in a reply. A list item is a sentence.
    max_sentences:
    # The most questions that a reply puts to the user.
    max_questions:
    # The most emoji in a reply. It replaces emoji_style's number.
    max_emoji:
    # The only domains or URL prefixes that a reply may give, or none. Empty allows any.
    allowed_links: []
    # Habits that make the voice its own.
    quirks: []
    # Subjects that the bot steers away from.
    avoid_topics: []
    # Words and phrases that the bot must not use.
    avoid_phrases: []
    # Phrases that the bot uses now and then.
    catchphrases: []
    # Words to replace in a reply, such as bicycle: bike.
    say_instead: {}
    # More phrases of the user's, besides a death or anger, after which the bot does not play.
    serious_when: []
  # Each a reply in the bot's voice, and optionally the user message.
  sample_exchanges: []
  # Rules in your own words. They end the prompt.
  custom_directives: []
  # Business rules: each a directive, with when, forbid, require and fallback.
  policies: []
  # Figures that a reply may give only if the bot was told them. (list of prices, phones)
  only_known: []
  # What happens when a reply breaks a rule, such as too-long: report. (for each rule: off, report,
  # retry, block)
  enforce: {}
  # Dotted keys that a persona which extends this one may not change.
  locked: []
  # Values by name, for each {name} in the text.
  variables: {}

  # Fixed messages for the runtime. An empty one is the default in the bot's language.
  templates:
    # The first message. {name} is the bot's name.
    greeting: "Hola, me llamo {name}. ¿En qué puedo ayudar?"
    # The answer to a command that does not exist.
    unknown_command: "No conozco ese comando. La lista completa está en !help."
    # The answer to someone who may not do that.
    permission_denied: "Para eso hacen falta más permisos."
    # Sent after a failure. {{.Error}} is the cause.
    error: "No ha sido posible: {{.Error}}"
    # Sent after a task. {{.Summary}} is the result.
    success: "{{.Summary}}"
    # Sent while another request is in progress.
    busy: "Sigo con otra petición. Un momento, por favor."
    # Sent in place of a blocked reply. One text, or one for each language.
    fallback: ""

  # Switches for the bot and its runtime.
  behavior:
    # Suggest a next step without being asked.
    proactive: false
    # Ask before an action that changes something.
    ask_confirmation: false
    # Give the reasons behind an answer.
    show_reasoning: false
    # Say that it is an AI when asked, and never claim to be a person.
    disclose_ai:
    # Stop playing after a death, danger or anger. On unless it is false.
    tact:
    # For the runtime: reply in a thread.
    thread_replies: true
    # For the runtime: show that the bot is typing.
    typing_indicator: true
    # For the runtime: confirm that a message arrived.
    acknowledge_receipt: false

# The language model.
llm:
  provider: ""  # [library] who serves the model; shown by !info
  model: ""  # [library] the model's name on that server; shown by !info
  api_key_env: LLM_API_KEY  # [runtime] the variable that holds the key
  max_tokens: 1024  # [runtime] the cap on a reply
  temperature: 0.7  # [runtime] 0 gives the most repeatable replies
  tool_use:  # [runtime] `check` wants both keys stated
    enabled: false  # whether the model may call tools
    max_iterations: 5  # tool calls for one message

# [library] `enabled` of every tool; !info lists those that are on. Other keys are [runtime].
tools:
  memory:
    enabled: false  # notes that the bot keeps between chats
  knowledge:
    enabled: false  # this agent's private documents
  shared_knowledge:  # [library]
    enabled: false  # documents that the whole fleet shares
    dir: "knowledges"  # their folder
    db_path: "knowledges/data/knowledge.db"  # their index

# [library] Packaged abilities, which the runtime loads.
skills:
  enabled: false  # whether to load any
  path: "skills/"  # their folder, from the project's root
  categories: []  # which ones, such as [devops, system]; empty means all

# [library] Memory of the current conversation.
memory:
  enabled: false  # whether earlier messages are sent to the model
  window_size: 20  # how many of them

# [library] Jobs that the runtime starts at set times. Remove the `# ` to use this one.
schedules:
  # - name: morning-summary
  #   cron: "0 9 * * 1-5"  # or "@daily", or "@every 1h30m"
  #   action:
  #     kind: llm_prompt  # send_message | run_tool | llm_prompt
  #     target: "Resume en tres líneas cómo han pasado la noche los servicios."
  #   output_room: "!room:example.org"  # where the result goes
  #   on_failure:
  #     notify_room: ""  # the room that hears of a failure
  #     escalate_to: ""  # who takes over

# [runtime] The chat network. `check` wants `homeserver` and `encryption` stated.
matrix:
  homeserver: "https://matrix.example.org"  # the server's address
  user_id: ""  # the bot's account, such as "@bot:example.org"
  access_token_env: MATRIX_TOKEN  # the variable that holds its token
  rooms: []  # the rooms to join
  encryption:
    enabled: false  # end-to-end encryption

# [runtime] Other agents.
agents:
  peers: []  # the ids of those that this one may hand work to

# [runtime] Remote commands.
ssh:
  enabled: false  # whether the bot may connect at all
  hosts: []  # the machines that it may reach
  timeout: 30s  # for one command

# [runtime] Who may do what.
security:
  admins: []  # accounts that may run any command
  allowed_users: []  # accounts that may talk to the bot; empty means everyone

# [runtime] Logs and metrics. `check` wants the level stated.
observability:
  logging:
    level: info  # debug | info | warning | error
  metrics:
    enabled: false  # whether to publish them

# [runtime] When a call fails.
resilience:
  retries: 3  # further attempts
  timeout: 60s  # for each attempt

# [runtime] The agent's own state.
storage:
  path: "data/"  # its folder
