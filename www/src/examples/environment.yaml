# The imagined host on which the examples run.
providers: [openai]
models: [small, large]
tools:
  - name: web_search
    capabilities: [web.search]
    inputSchema: { type: object, properties: { query: { type: string } }, required: [query] }
  - name: create_issue
    inputSchema: { type: object, properties: { title: { type: string }, body: { type: string } }, required: [title] }
  - name: sql
    capabilities: [db.query]
    secretParameters: { dsn: { format: connection-url } }
    inputSchema:
      { type: object, properties: { dsn: { type: string }, query: { type: string } }, required: [dsn, query] }
  - name: post_message
    capabilities: [message.send]
    inputSchema:
      type: object
      properties: { channel: { type: string }, text: { type: string }, token: { type: string } }
      required: [channel, text]
  - name: list_mail
    capabilities: [inbox.read]
    inputSchema: { type: object, properties: { folder: { type: string } }, required: [folder] }
    outputSchema:
      type: object
      properties:
        messages:
          type: array
          items:
            type: object
            properties: { sender: { type: string }, body: { type: string }, flagged: { type: boolean } }
