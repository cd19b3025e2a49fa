name: shorten
inputs:
  text: string
  width: integer
nodes:
  - id: short
    kind: function
    callable: textwrap:shorten
outputs: [short]
