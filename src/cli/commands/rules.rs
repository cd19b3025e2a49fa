//! `flowvet rules`: lists the rules.

use crate::{Options, RuleInfo, Severity};
use annotate_snippets::renderer::DEFAULT_EMPHASIS_STYLE;

use super::flags::ProjectFlags;
use crate::cli::output::{OutputFormat, json, terminal};
use crate::cli::status::{Failure, Status, did_you_mean};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only the rules about this kind of step, such as `router` or `for_each`
    #[arg(long)]
    kind: Option<String>,

    #[command(flatten)]
    settings: ProjectFlags,

    /// How the list is printed
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let options = arguments.settings.here()?;
    let rules =
        arguments.kind.as_deref().map_or_else(|| Ok(options.rules(None)), |kind| rules_about(kind, &options))?;
    terminal::print(&match arguments.format {
        OutputFormat::Human => table(&rules),
        OutputFormat::Json => json::render(&rules)?,
    })?;
    Ok(Status::Accepted)
}

/// What the rule's issues count as, before any config.
pub fn default_level(rule: &RuleInfo) -> &'static str {
    match rule.severity {
        _ if rule.opt_in => "off",
        Severity::Error if rule.gap => "gap",
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "info",
    }
}

fn rules_about(kind: &str, options: &Options) -> Result<Vec<RuleInfo>, Failure> {
    let rules = options.rules(Some(kind));
    if !rules.is_empty() {
        return Ok(rules);
    }
    let names: indexmap::IndexSet<_> = options.rules(None).into_iter().flat_map(|rule| rule.kinds).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let hint = did_you_mean(kind, names.clone()).unwrap_or_else(|| format!("the kinds are {}", names.join(", ")));
    Err(Failure::new(format!("there is no kind of step \"{kind}\"; {hint}")))
}

fn table(rules: &[RuleInfo]) -> String {
    let bold = DEFAULT_EMPHASIS_STYLE;
    let width = rules.iter().map(|rule| rule.id.len()).max().unwrap_or(0);
    let row = |rule: &RuleInfo| {
        format!(
            "\n  {}",
            terminal::printable(&format!("{:width$}  {:7}  {}", rule.id, default_level(rule), rule.summary))
        )
    };
    let section =
        |rules: &[RuleInfo]| format!("{bold}{}{bold:#}{}", rules[0].section, rules.iter().map(row).collect::<String>());
    rules.chunk_by(|one, next| one.section == next.section).map(section).collect::<Vec<_>>().join("\n\n")
}
