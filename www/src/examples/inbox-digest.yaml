# Sums up a mail folder, and raises the alarm for each flagged message.
version: "1"

inputs:
  folder: { type: string, default: inbox }

nodes:
  - id: fetch
    type: tool
    tool: list_mail
    in: { folder: "${inputs.folder}" }
    out: mail

  - id: each_message
    type: for_each
    items: ${mail.messages}
    item_var: message
    out: lines
    body:
      - id: is_flagged
        type: if
        condition: ${message.flagged}
        then:
          - id: alert
            type: tool
            tool: post_message
            in: { channel: urgent, text: "Flagged mail from ${message.sender}" }
      - id: sum_up
        type: llm
        model: small
        prompt: "Sum up in one line: ${message.body}"
        out: line

  - id: digest
    type: llm
    model: large
    prompt: "Write a short digest from these lines: ${lines}"
    out: digest

output: ${digest}
