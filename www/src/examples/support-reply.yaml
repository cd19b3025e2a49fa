# Answers a support ticket. It has faults on purpose: an edge from search_docs to answer mends the error.
name: support_reply

inputs:
  - name: ticket
    type: string
  - name: languages
    type: array

nodes:
  - id: summarise
    kind: base
    provider: openai
    instructions: "Summarise this ticket in two sentences: {ticket}"

  - id: triage
    kind: router
    depends_on: [summarise]
    provider: openai
    instructions: "Is this a bug report or a question? {ticket}"
    routes:
      bug: file_bug
      question: answer

  - id: search_docs
    kind: tool
    depends_on: [summarise]
    tools: [web_search]
    tool_args:
      query: "site:docs.example.com {summarise}"

  - id: file_bug
    kind: react
    depends_on: [triage]
    tools: [create_issue]
    provider: openai
    instructions: "File a bug with steps to reproduce: {ticket}"

  - id: answer
    kind: base
    depends_on: [triage]
    writes: reply
    provider: openai
    instructions: |
      Answer the customer from {search_docs}.
      They wrote: {ticket}

  - id: localise
    kind: map
    depends_on: [answer]
    over: inputs.languages
    as: language
    body:
      - id: translate
        kind: base
        provider: openai
        instructions: "Search the web for our product's name in {language}, then translate: {reply}"
      - id: proofread
        kind: base
        depends_on: [translate]
        provider: openai
        instructions: "Correct the grammar and tone of {translate}"

outputs: [file_bug, localise]
