app:
  mode: advanced-chat
  name: Support
dependencies:
- type: marketplace
  value:
    marketplace_plugin_unique_identifier: langgenius/openai:0.2.3@5a7f82fa
kind: app
version: 0.4.0
workflow:
  conversation_variables:
  - name: topics
    selector: [conversation, topics]
    value: []
    value_type: array[string]
  environment_variables:
  - name: CRM_KEY
    value: ''
    value_type: secret
  graph:
    edges:
    - {source: '1001', sourceHandle: source, target: '1002'}
    - {source: '1002', sourceHandle: 'true', target: '1003'}
    - {source: '1002', sourceHandle: 'false', target: '1004'}
    - {source: '1003', sourceHandle: source, target: '1005'}
    - {source: '1003', sourceHandle: fail-branch, target: '1006'}
    - {source: '1004', sourceHandle: source, target: '1005'}
    - {source: '1005', sourceHandle: source, target: '1007'}
    - {source: '1007', sourceHandle: source, target: '1008'}
    - {source: 1008start, sourceHandle: source, target: '1009'}
    - {source: '1008', sourceHandle: source, target: '1010'}
    - {source: '1010', sourceHandle: source, target: '1011'}
    - {source: '1011', sourceHandle: source, target: '1012'}
    nodes:
    - id: '1001'
      position: {x: 0, y: 120}
      data:
        title: Start
        type: start
        variables:
        - {label: Order number, required: false, type: number, variable: order}
    - id: '1002'
      position: {x: 300, y: 120}
      data:
        cases:
        - case_id: 'true'
          conditions:
          - {comparison_operator: '>', value: '0', variable_selector: ['1001', order]}
          logical_operator: and
        title: Has an order
        type: if-else
    - id: '1003'
      position: {x: 600, y: 0}
      data:
        authorization:
          config: {api_key: '{{#env.CRM_KEY#}}', type: bearer}
          type: api-key
        error_strategy: fail-branch
        headers: ''
        method: get
        params: ''
        title: Fetch order
        type: http-request
        url: https://crm.example.com/orders/{{#1001.order#}}
    - id: '1004'
      position: {x: 600, y: 240}
      data:
        template: 'No order was named: {{ question | trim }}'
        title: No order
        type: template-transform
        variables:
        - {value_selector: [sys, query], variable: question}
    - id: '1005'
      position: {x: 900, y: 180}
      data:
        output_type: string
        title: Facts
        type: variable-aggregator
        variables:
        - ['1003', body]
        - ['1004', output]
    - id: '1006'
      position: {x: 900, y: 0}
      data:
        answer: 'The order could not be fetched: {{#1003.error_message#}}'
        title: Apology
        type: answer
    - id: '1007'
      position: {x: 1200, y: 180}
      data:
        code: |
          def main(facts: str) -> dict:
              return {"lines": facts.splitlines()}
        code_language: python3
        outputs:
          lines: {type: 'array[string]'}
        title: Split
        type: code
        variables:
        - {value_selector: ['1005', output], variable: facts}
    - id: '1008'
      position: {x: 1500, y: 140}
      data:
        is_parallel: false
        iterator_selector: ['1007', lines]
        output_selector: ['1008', item]
        start_node_id: 1008start
        title: Each line
        type: iteration
    - id: 1008start
      parentId: '1008'
      position: {x: 24, y: 68}
      data: {title: '', type: iteration-start}
    - id: '1009'
      parentId: '1008'
      position: {x: 300, y: 68}
      data:
        items:
        - {input_type: variable, operation: append, value: ['1008', item], variable_selector: [conversation, topics]}
        iteration_id: '1008'
        title: Remember
        type: assigner
        version: '2'
    - id: '1010'
      position: {x: 2150, y: 180}
      data:
        dataset_ids: [manuals]
        query_variable_selector: ['1001', sys.query]
        retrieval_mode: multiple
        title: Search manuals
        type: knowledge-retrieval
    - id: '1011'
      position: {x: 2450, y: 180}
      data:
        context: {enabled: true, variable_selector: ['1010', result]}
        model: {mode: chat, name: gpt-4o-mini, provider: langgenius/openai/openai}
        prompt_template:
        - role: system
          text: 请根据 {{#context#}} 和 {{#1005.output#}} 回答。
        - {role: user, text: '{{#sys.query#}}'}
        title: Reply
        type: llm
    - id: '1012'
      position: {x: 2750, y: 180}
      data: {answer: '{{#1011.text#}}', title: Answer, type: answer}
