/** Sound, until an edge is touched. */
export const POEM = `# Comments survive editing.
name: poem
nodes:
  - id: draft
    instructions: Write a poem.   # This one too.
  - id: title
    depends_on: [draft]
    instructions: Name {draft}.
  - id: polish
    depends_on: [title]
    instructions: Fit a poem to {title}.
outputs: [polish]
`;

/** Has one error, which an edge from `draft` to `polish` mends. */
export const UNWIRED = POEM.replace("Fit a poem", "Fit {draft}");

/** Has one error, two bodies deep, which an edge from `first` to `second` mends. */
export const NESTED = `name: nested
nodes:
  - id: start
    instructions: Begin.
  - id: outer
    kind: subgraph
    depends_on: [start]
    body:
      - id: inner
        kind: subgraph
        body:
          - id: first
            instructions: Write a line.
          - id: second
            instructions: Rhyme with {first}.
outputs: [outer]
`;

/** As Windows PowerShell writes a file. */
export const inUtf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
