# Sorts the open tickets of a queue: an urgent one pages someone, any other gets a drafted reply.
version: "1"
inputs:
  queue: { type: string }
  limit: { type: integer, default: 10 }
nodes:
  - id: search
    type: tool
    tool: search_tickets
    in: { queue: "${inputs.queue}", limit: "${inputs.limit}" }
    out: found
  - id: each_ticket
    type: for_each
    items: ${found.tickets}
    item_var: ticket
    out: outcomes
    body:
      - id: rate
        type: llm
        model: small
        prompt: "Rate the urgency of this ticket from 1 to 5: ${ticket.text}"
        output:
          mode: json
          schema:
            schema:
              type: object
              properties: { urgency: { type: integer, minimum: 1, maximum: 5 } }
              required: [urgency]
        out: rating
      - id: route
        type: if
        condition: ${rating.urgency} >= 4
        out: outcome
        then:
          - id: page
            type: tool
            tool: page_on_call
            in: { ticket: "${ticket.id}" }
          - id: note_page
            type: task
            kind: set
            value: "Ticket ${ticket.id}: paged the engineer on call."
            out: outcome
        else:
          - id: draft
            type: llm
            model: large
            prompt: "Draft a short answer to this ticket: ${ticket.text}"
            out: outcome
output: ${outcomes}
