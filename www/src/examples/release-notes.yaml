# Broken on purpose. Most of its problems have a fix; the gap needs a tool in the environment.
name: release_notes

inputs:
  - name: version
    type: string
  - name: tone
    type: string
  - name: locale
    type: string

nodes:
  - id: changes
    kind: tool
    tools: [list_commits]
    tool_args:
      since: "{version}"

  - id: group
    depends_on: [changes]
    provider: openai
    instructions: 'Group {changes} by theme, as in {"fixes": [], "features": []}'

  - id: write
    depends_on: [group]
    instructions: "Write the notes for {verison} from {group}"

  - id: announce
    kind: tool
    depends_on: [write]
    tools: [post_mesage]
    tool_args:
      channel: releases
      text: "{write}"

outputs: [announce]

flowvet:
  ignore:
    - rule: unused-input
      subject: locale
      reason: The host reads it.
