# Researches a topic, then rewrites a brief until it is good enough.
name: research_brief

inputs:
  - name: topic
    type: string

nodes:
  - id: research
    kind: react
    tools: [web_search]
    provider: openai
    instructions: "Find five recent, sourced facts about {topic}."
    writes: facts
    on_error: apologise

  - id: apologise
    depends_on: [research]
    provider: openai
    instructions: "Explain in one sentence why there is no brief: {research__error}"

  - id: refine
    kind: loop
    depends_on: [research]
    max_iterations: 3
    until: The brief is under 200 words, and every claim has a source.
    body:
      - id: write
        provider: openai
        instructions: "Write a brief from {facts}. Heed this feedback: {feedback}"
      - id: tighten
        depends_on: [write]
        provider: openai
        instructions: "Cut every needless word from {write}"

outputs: [refine, apologise]
