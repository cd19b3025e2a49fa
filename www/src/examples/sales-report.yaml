# Sound, but a run needs two secrets. Open the environment to try values for them.
name: sales_report

inputs:
  - name: audience
    type: string

nodes:
  - id: query_sales
    kind: tool
    tools: [sql]
    secrets: [SALES_DB_URL]
    tool_args:
      dsn: ${SALES_DB_URL}
      query: select region, sum(total) from last_week group by region

  - id: find_trends
    depends_on: [query_sales]
    provider: openai
    instructions: "Name the three clearest trends in {query_sales}"

  - id: find_risks
    depends_on: [query_sales]
    provider: openai
    instructions: "Name anything worrying in {query_sales}"

  - id: write_report
    depends_on: [find_trends, find_risks]
    provider: openai
    instructions: "Write five lines for {audience} on {find_trends} and {find_risks}"

  - id: post_report
    kind: tool
    depends_on: [write_report]
    tools: [post_message]
    secrets: [CHAT_TOKEN]
    tool_args:
      channel: sales
      text: "{write_report}"
      token: ${CHAT_TOKEN}

outputs: [post_report]
