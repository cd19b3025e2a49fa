//! The fields of each kind of node. Those that Dify checks and no rule needs are left out.

use super::conditions::{OPERATORS, takes_value};
use super::constants;
use super::fields::Holds::{Anything, By, Choice, Flag, List, Map, Named, Selector, Template, Templates, Text, Whole};
use super::fields::{Field, Holds, Selecting, defaulted, flag, is_set, optional, required, word};
use super::types::{self, DECLARABLE};
use crate::document::Node;
use crate::schema::Kinds;
use crate::workflow::{Operation, Takes, Usage};

const PROMPT: Holds = Template(Usage::PROMPT);
const TEMPLATE: Holds = Template(Usage::empty());
const NEEDED: Holds = selector(Usage::empty(), None);
const WANTED: Holds = selector(Usage::OPTIONAL, None);
const ASSIGNED: Holds = selector(Usage::WRITES, None);
const IF_ANY: Holds = unless_blank(Usage::OPTIONAL, None);
const LOGIC: Holds = Choice(&["and", "or"]);

const fn selector(usage: Usage, wants: Option<&'static Operation>) -> Holds {
    Selector(Selecting { usage, may_be_blank: false, wants })
}

const fn unless_blank(usage: Usage, wants: Option<&'static Operation>) -> Holds {
    Selector(Selecting { usage, may_be_blank: true, wants })
}

static FILES: Operation = Operation {
    takes: Takes::Where(|given| types::may_be_files(&given[0])),
    action: "takes files from {0}",
    advice: "Choose a file, or a list of files.",
};
static SEARCH: Operation = Operation {
    takes: Takes::Kinds(&[&[Kinds::STRING]]),
    action: "searches for {0}",
    advice: "Choose a variable that holds text.",
};
static FILTERING: Operation = Operation {
    takes: Takes::Where(|given| {
        let items = given[0].items();
        given[0].kinds().contains(Kinds::ARRAY) && (items.kinds() != Kinds::OBJECT || types::may_be_file(&items))
    }),
    action: "filters {0}",
    advice: "Choose a list of texts, numbers or files. A list of objects needs a Code node.",
};

fn is_enabled(map: Node) -> bool {
    is_set(map, "enabled")
}

pub fn is_jinja(message: Node) -> bool {
    word(message, "edition_type") == "jinja2"
}

pub fn has_groups(data: Node) -> bool {
    data.get("advanced_settings").is_some_and(|settings| is_set(settings, "group_enabled"))
}

/// What Python takes for false.
fn is_nothing(value: Node) -> bool {
    match value.is_list() || value.is_map() {
        true => value.has_no_members(),
        false => value.is_null() || value.spelling().is_empty() || (!value.is_text() && flag(value) == Some(false)),
    }
}

/// The word beside a value, in the mapping that holds it.
fn beside<'d>(value: Node<'d>, key: &str) -> &'d str {
    value.parent().map_or("", |map| word(map, key))
}

pub static COMMON: &[Field] = &[
    optional("title", "Title", Text),
    optional("version", "Version", Text),
    optional("error_strategy", "Error Handling", Choice(&["fail-branch", "default-value"])),
    optional("default_value", "Default Value", List(&DEFAULT)).like("[{key: text, type: string, value: ''}]"),
    defaulted(
        "retry_config",
        "Retry on Failure",
        Map(&[
            defaulted("retry_enabled", "Retry on Failure switch", Flag),
            defaulted("max_retries", "Max retries", Whole),
            defaulted("retry_interval", "Retry interval", Whole),
        ]),
    ),
];

const DEFAULT: Holds = By(|entry| {
    const KEY: Field = required("key", "Name of a default value", Text);
    const TYPE: Field = required("type", "Type of a default value", Choice(types::OF_DEFAULTS));
    const WITH_VALUE: Holds = Map(&[KEY, TYPE, required("value", "Default Value", By(constants::default_value))]);
    if word(entry, "type") == "array[file]" { Map(&[KEY, TYPE]) } else { WITH_VALUE }
});

const MODEL: Field = required(
    "model",
    "Model",
    Map(&[
        required("provider", "Model provider", Text).like("langgenius/openai/openai"),
        required("name", "Model name", Text).like("gpt-4o"),
        required("mode", "Model mode", Choice(&["chat", "completion"])),
        optional("completion_params", "Model parameters", Named(&Templates(Usage::empty()))),
    ]),
);
const IMAGES: Field = optional("variable_selector", "Vision", unless_blank(Usage::OPTIONAL, Some(&FILES)));
const VISION: Field = optional(
    "vision",
    "Vision",
    Map(&[optional("enabled", "Vision switch", Flag), optional("configs", "Vision", Map(&[IMAGES])).when(is_enabled)]),
);
const WINDOW: Field =
    required("window", "Memory window", Map(&[required("enabled", "Memory window switch", Flag).or("false")]))
        .or(r#"{"enabled": false}"#);
const MEMORY: Field = optional("memory", "Memory", Map(&[WINDOW]));
const VARIABLES: Field = required(
    "variables",
    "Input Variables",
    List(&Map(&[required("variable", "Variable name", Text), required("value_selector", "Input Variables", WANTED)])),
)
.or("[]");

pub static START: &[Field] = &[optional(
    "variables",
    "Input Field",
    List(&Map(&[
        required("variable", "Variable Name", Text),
        required("label", "Label Name", Text),
        required("type", "Field Type", Choice(types::INPUTS)),
        optional("required", "Required", Flag),
        optional("options", "Options", By(|options| if is_nothing(options) { Anything } else { List(&Text) })),
        optional(
            "allowed_file_types",
            "Support File Types",
            List(&Choice(&["image", "document", "audio", "video", "custom"])),
        ),
        optional("allowed_file_extensions", "File extensions", List(&Text)),
        optional(
            "allowed_file_upload_methods",
            "Upload File Types",
            List(&Choice(&["local_file", "remote_url", "tool_file", "datasource_file"])),
        ),
    ])),
)];

pub static END: &[Field] = &[required(
    "outputs",
    "Output Variable",
    List(&Map(&[
        required("variable", "Variable name", Text),
        required("value_selector", "Output Variable", IF_ANY),
        defaulted("value_type", "Output type", RESULT_TYPE).like("string"),
    ])),
)];

/// Old files have `Array[String]`.
const RESULT_TYPE: Holds = By(|sort| {
    let is_old =
        sort.spelling().starts_with("Array[") && types::OF_RESULTS.contains(&sort.spelling().to_lowercase().as_str());
    if is_old { Anything } else { Choice(types::OF_RESULTS) }
});

pub static ANSWER: &[Field] = &[required("answer", "Answer", Template(Usage::BEARS_GAPS))];

const EDITION: [Field; 2] =
    [optional("edition_type", "Prompt mode", Choice(&["basic", "jinja2"])), optional("jinja2_text", "Prompt", Text)];

pub static LLM: &[Field] = &[
    MODEL,
    required(
        "context",
        "Context",
        Map(&[
            required("enabled", "Context switch", Flag),
            optional("variable_selector", "Context", IF_ANY).when(is_enabled),
        ]),
    )
    .or(r#"{"enabled": false, "variable_selector": []}"#),
    required(
        "prompt_template",
        "Prompt",
        By(|prompt| {
            const TEXT: Field = optional("text", "Prompt", PROMPT).when(|message| !is_jinja(message));
            const MESSAGE: Holds = Map(&[
                required("role", "Role", Choice(&["system", "user", "assistant", "tool"])),
                TEXT,
                EDITION[0],
                EDITION[1],
            ]);
            const COMPLETION: Holds =
                Map(&[required("text", "Prompt", PROMPT).when(TEXT.is_on), EDITION[0], EDITION[1]]);
            if prompt.is_map() { COMPLETION } else { List(&MESSAGE) }
        }),
    )
    .like("[{role: system, text: '…'}]"),
    optional(
        "prompt_config",
        "Input Variables",
        Map(&[optional(
            "jinja2_variables",
            "Input Variables",
            List(&Map(&[
                required("variable", "Variable name", Text),
                required("value_selector", "Input Variables", NEEDED),
            ])),
        )]),
    ),
    optional("memory", "Memory", Map(&[WINDOW, optional("query_prompt_template", "Memory", PROMPT)])),
    VISION,
];

pub static CODE: &[Field] = &[
    VARIABLES,
    required("code_language", "Language", Choice(&["python3", "javascript"])),
    required("code", "Code", Text),
    required("outputs", "Output Variables", Named(&Map(&[required("type", "Output type", Choice(DECLARABLE))]))),
];

pub static TEMPLATE_TRANSFORM: &[Field] = &[VARIABLES, required("template", "Code", Text)];

/// A number is no value that a condition takes, though pydantic reads 0 and 1 as flags.
fn compared(value: Node, usage: Usage) -> Holds {
    match value.is_list() {
        true => List(&Text),
        false if !value.is_text() && flag(value).is_some() => Anything,
        false => Template(usage),
    }
}

const fn condition(usage: Usage, value: fn(Node) -> Holds) -> [Field; 3] {
    [
        required("variable_selector", "Condition", selector(usage, None)),
        required("comparison_operator", "Operator", Choice(OPERATORS)),
        optional("value", "Condition value", By(value)).when(takes_value),
    ]
}

const CONDITIONS: Holds = List(&Map(&condition(Usage::empty(), |value| compared(value, Usage::empty()))));

pub static IF_ELSE: &[Field] = &[
    optional("logical_operator", "AND / OR", LOGIC),
    optional("conditions", "Conditions", CONDITIONS).when(|data| data.get("cases").is_none_or(Node::is_null)),
    optional(
        "cases",
        "Conditions",
        List(&Map(&[
            required("case_id", "Case id", Text),
            required("logical_operator", "AND / OR", LOGIC),
            required("conditions", "Conditions", CONDITIONS),
        ])),
    ),
];

pub static CLASSIFIER: &[Field] = &[
    MODEL,
    required("query_variable_selector", "Input Variables", WANTED),
    required(
        "classes",
        "Class",
        List(&Map(&[required("id", "Class id", Text), required("name", "Class name", PROMPT)])),
    ),
    optional("instruction", "Instruction", PROMPT),
    MEMORY,
    VISION,
];

pub static EXTRACTOR: &[Field] =
    &[
        MODEL,
        required("query", "Input Variable", WANTED),
        required(
            "parameters",
            "Extract Parameters",
            List(&Map(&[
                required("name", "Parameter name", Anything),
                required(
                    "type",
                    "Parameter type",
                    Choice(&[
                        "string",
                        "number",
                        "boolean",
                        "array[string]",
                        "array[number]",
                        "array[boolean]",
                        "array[object]",
                        "select",
                        "bool",
                    ]),
                ),
                required("description", "Parameter description", Text).or(r#""""#),
                required("required", "Required", Flag),
            ])),
        ),
        required(
            "reasoning_mode",
            "Reasoning Mode",
            By(|mode| {
                if mode.spelling().is_empty() || mode.is_null() {
                    Anything
                } else {
                    Choice(&["function_call", "prompt"])
                }
            }),
        )
        .like("prompt"),
        optional("instruction", "Instruction", PROMPT),
        MEMORY,
        VISION,
    ];

pub static RETRIEVAL: &[Field] = &[
    optional(
        "query_variable_selector",
        "Query Text",
        By(|query| if query.is_list() { unless_blank(Usage::empty(), Some(&SEARCH)) } else { Anything }),
    ),
    optional(
        "query_attachment_selector",
        "Query Images",
        By(|query| if query.is_list() { unless_blank(Usage::empty(), Some(&FILES)) } else { Anything }),
    ),
    required("dataset_ids", "Knowledge", List(&Text)),
    required("retrieval_mode", "Retrieval Setting", Choice(&["single", "multiple"])),
    optional("metadata_filtering_conditions", "Metadata Filtering", Templates(Usage::empty()))
        .when(|data| word(data, "metadata_filtering_mode") == "manual"),
];

const BODY_PART: Holds = Map(&[
    required("type", "Type of a body's part", Choice(&["text", "file"])),
    optional("key", "Body", TEMPLATE),
    optional("value", "Body", TEMPLATE).when(|part| word(part, "type") != "file"),
    optional(
        "file",
        "Body",
        By(|file| match file.ancestors().nth(2).is_some_and(|body| word(body, "type") == "binary") {
            true => NEEDED,
            false => IF_ANY,
        }),
    )
    .when(|part| word(part, "type") == "file"),
]);

pub static REQUEST: &[Field] = &[
    required(
        "method",
        "Method",
        Choice(&[
            "get", "post", "put", "patch", "delete", "head", "options", "GET", "POST", "PUT", "PATCH", "DELETE",
            "HEAD", "OPTIONS",
        ]),
    ),
    required("url", "URL", TEMPLATE).like("'https://example.com'"),
    required(
        "authorization",
        "Authorization",
        By(|authorization| {
            const TYPE: Field = required("type", "Authorization Type", Choice(&["no-auth", "api-key"]));
            const KEY: Holds = Map(&[
                required("type", "Auth Type", Choice(&["basic", "bearer", "custom"])),
                required("api_key", "API Key", TEMPLATE),
            ]);
            const WITH_KEY: Holds = Map(&[TYPE, required("config", "API Key", KEY)]);
            const WITHOUT: Holds = Map(&[TYPE, optional("config", "API Key", Templates(Usage::DORMANT))]);
            if word(authorization, "type") == "api-key" { WITH_KEY } else { WITHOUT }
        }),
    )
    .or(r#"{"type": "no-auth"}"#),
    required("headers", "Headers", TEMPLATE).like("'Accept: text/plain'").or(r#""""#),
    required("params", "Params", TEMPLATE).like("'page: 1'").or(r#""""#),
    optional(
        "timeout",
        "Timeout",
        Map(&[
            optional("connect", "Connection Timeout", Whole),
            optional("read", "Read Timeout", Whole),
            optional("write", "Write Timeout", Whole),
        ]),
    ),
    optional("ssl_verify", "Verify SSL Certificate", Flag),
    optional(
        "body",
        "Body",
        Map(&[
            required(
                "type",
                "Body type",
                Choice(&["none", "form-data", "x-www-form-urlencoded", "raw-text", "json", "binary"]),
            ),
            optional(
                "data",
                "Body",
                By(|data| match data.is_text() {
                    true => TEMPLATE,
                    false if data.has_no_members() => Anything,
                    false => List(&BODY_PART),
                }),
            )
            .when(|body| word(body, "type") != "none"),
        ]),
    ),
];

const INPUT_TYPE: Field = required("type", "Parameter type", Choice(&["mixed", "variable", "constant"]));

fn has_value(parameter: Node) -> bool {
    parameter.get("value").is_some_and(|value| !value.is_null())
}

const TOOL_VALUE: Field = required(
    "value",
    "Parameter",
    By(|value| match beside(value, "type") {
        "variable" => IF_ANY,
        "mixed" => TEMPLATE,
        _ if value.is_text() => TEMPLATE,
        _ => Anything,
    }),
);
const TOOL_PARAMETERS: Holds =
    Named(&By(|parameter| if has_value(parameter) { Map(&[INPUT_TYPE, TOOL_VALUE]) } else { Anything }));
/// Dify builds a node with any settings, and old ones are bare values.
const TOOL_SETTINGS: Holds = Named(&By(|setting| match setting.get("value") {
    Some(value) if value.is_text() != (word(setting, "type") == "variable") && (value.is_text() || value.is_list()) => {
        Map(&[TOOL_VALUE])
    }
    _ => Anything,
}));

pub static TOOL: &[Field] = &[
    required("provider_id", "Provider id", Text),
    required(
        "provider_type",
        "Provider type",
        Choice(&["builtin", "plugin", "workflow", "api", "app", "dataset-retrieval", "mcp"]),
    ),
    required("provider_name", "Provider name", Text),
    required("tool_name", "Tool name", Text),
    required("tool_label", "Tool label", Text),
    required("tool_parameters", "Input Variables", TOOL_PARAMETERS).or("{}"),
    required("tool_configurations", "Settings", TOOL_SETTINGS).or("{}"),
];

const AGENT_PARAMETERS: Holds = Named(&By(|parameter| {
    const VALUE: Holds = By(|value| match beside(value, "type") == "variable" && value.is_list() {
        true => unless_blank(Usage::empty(), None),
        false
            if matches!(value.parent().map_or("", |parameter| parameter.key().spelling()), "instruction" | "query") =>
        {
            Templates(Usage::PROMPT)
        }
        false => Templates(Usage::empty()),
    });
    const PARAMETER: Holds = Map(&[INPUT_TYPE, required("value", "Parameter", VALUE)]);
    if has_value(parameter) { PARAMETER } else { Anything }
}));

pub static AGENT: &[Field] = &[
    required("agent_strategy_provider_name", "Agentic Strategy provider", Text),
    required("agent_strategy_name", "Agentic Strategy", Text),
    required("agent_strategy_label", "Agentic Strategy label", Text),
    required("agent_parameters", "Parameters", AGENT_PARAMETERS).or("{}"),
];

pub static SECOND_AGENT: &[Field] = &[
    optional("agent_task", "Task", PROMPT),
    optional(
        "agent_job",
        "Task",
        Map(&[
            optional("workflow_prompt", "Task", PROMPT),
            optional("previous_node_output_refs", "Task", List(&Map(&[optional("selector", "Task", IF_ANY)]))),
        ]),
    ),
    optional("agent_parameters", "Parameters", AGENT_PARAMETERS),
];

const AGGREGATED: Field = required("variables", "Assign Variables", List(&WANTED));

pub static AGGREGATOR: &[Field] = &[
    required("output_type", "Output type", Text),
    AGGREGATED.when(|data| !has_groups(data)),
    optional(
        "advanced_settings",
        "Aggregation Group",
        Map(&[
            required("group_enabled", "Aggregation Group switch", Flag),
            required(
                "groups",
                "Aggregation Group",
                List(&Map(&[
                    required("group_name", "Group name", Text),
                    required("output_type", "Output type", Text),
                    AGGREGATED,
                ])),
            )
            .or("[]")
            .when(|settings| is_set(settings, "group_enabled")),
        ]),
    ),
];

pub static FIRST_ASSIGNER: &[Field] = &[
    required("assigned_variable_selector", "Assigned Variable", ASSIGNED),
    required("write_mode", "Write Mode", Choice(&["over-write", "append", "clear"])),
    required("input_variable_selector", "Set Variable", NEEDED).when(|data| word(data, "write_mode") != "clear"),
];

pub static ASSIGNER: &[Field] = &[optional(
    "items",
    "Variables",
    List(&Map(&[
        required("variable_selector", "Assigned Variable", ASSIGNED),
        required(
            "operation",
            "Operation",
            Choice(&[
                "over-write",
                "clear",
                "set",
                "append",
                "extend",
                "remove-first",
                "remove-last",
                "+=",
                "-=",
                "*=",
                "/=",
            ]),
        ),
        required("input_type", "Input type", Choice(&["variable", "constant"])),
        optional(
            "value",
            "Set Variable",
            By(|value| if beside(value, "input_type") == "variable" && value.is_list() { NEEDED } else { Anything }),
        )
        .like("['<node id>', <variable>]")
        .when(super::assigners::takes_value),
    ])),
)];

pub static DOCUMENT_EXTRACTOR: &[Field] =
    &[required("variable_selector", "Input Variable", selector(Usage::empty(), Some(&FILES)))];

const SWITCH: Field = optional("enabled", "Switch", Flag);
const FILTER: Holds = Map(&[
    optional("comparison_operator", "Operator", Choice(FILTER_OPERATORS)),
    optional("value", "Filter Condition", Templates(Usage::empty())),
]);
const FILTER_OPERATORS: &[&str] = &[
    "contains",
    "not contains",
    "start with",
    "end with",
    "is",
    "is not",
    "in",
    "not in",
    "empty",
    "not empty",
    "=",
    "≠",
    "<",
    ">",
    "≥",
    "≤",
];
const OFF: &str = r#"{"enabled": false}"#;

pub static LIST_OPERATOR: &[Field] = &[
    optional("variable", "Input Variable", selector(Usage::empty(), Some(&FILTERING))),
    required(
        "filter_by",
        "Filter Condition",
        Map(&[SWITCH, optional("conditions", "Filter Condition", List(&FILTER)).when(is_enabled)]),
    )
    .or(OFF),
    optional(
        "extract_by",
        "Extract the N item",
        Map(&[SWITCH, optional("serial", "Extract the N item", TEMPLATE).when(is_enabled)]),
    ),
    required("limit", "Top N", Map(&[SWITCH])).or(OFF),
    required("order_by", "Order by", Map(&[SWITCH])).or(OFF),
];

const FORM_VALUE: Holds = By(|source| {
    const CHOSEN: Holds = Map(&[optional("selector", "Form field", IF_ANY)]);
    if word(source, "type") == "variable" { CHOSEN } else { Anything }
});

pub static HUMAN_INPUT: &[Field] = &[
    optional("form_content", "Form Content", TEMPLATE),
    optional(
        "inputs",
        "Form field",
        List(&Map(&[
            required("output_variable_name", "Field name", Text),
            optional("default", "Form field", FORM_VALUE),
            optional("option_source", "Form field", FORM_VALUE),
        ])),
    ),
    optional(
        "user_actions",
        "User Actions",
        List(&Map(&[required("id", "Action id", Text), required("title", "Action title", Text)])),
    ),
];

/// What is read after a round comes last.
pub static ITERATION: &[Field] = &[
    optional("is_parallel", "Parallel Mode", Flag),
    optional(
        "error_handle_mode",
        "Error response method",
        Choice(&["terminated", "continue-on-error", "remove-abnormal-output"]),
    ),
    required("iterator_selector", "Input", selector(Usage::NEEDS_LIST, None)),
    required("output_selector", "Output Variables", selector(Usage::OPTIONAL.union(Usage::AFTERWARDS), None)),
];

pub static LOOP: &[Field] = &[
    required("loop_count", "Maximum Loop Count", Whole),
    required("logical_operator", "AND / OR", LOGIC),
    optional(
        "loop_variables",
        "Loop Variables",
        List(&Map(&[
            required("label", "Variable Name", Text),
            required("var_type", "Variable type", Choice(DECLARABLE)),
            required("value_type", "Input Mode", Choice(&["constant", "variable"])),
            optional(
                "value",
                "Loop Variables",
                By(
                    |value| {
                        if beside(value, "value_type") == "variable" && value.is_list() { NEEDED } else { Anything }
                    },
                ),
            ),
        ])),
    ),
    required(
        "break_conditions",
        "Loop Termination Condition",
        List(&Map(&condition(Usage::AFTERWARDS, |value| compared(value, Usage::AFTERWARDS)))),
    )
    .or("[]"),
];

pub static DATASOURCE: &[Field] = &[
    required("plugin_id", "Plugin", Text),
    required("provider_name", "Provider name", Text),
    required("provider_type", "Provider type", Text),
    optional("datasource_parameters", "Input Variables", TOOL_PARAMETERS),
];

pub static KNOWLEDGE_INDEX: &[Field] = &[
    required("chunk_structure", "Chunk Structure", Text),
    required("index_chunk_variable_selector", "Chunks", NEEDED),
];
