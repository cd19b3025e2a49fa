//! The words for what only a tool can do. Lists are separated by commas, and `(s)` is optional.

pub struct Capability {
    pub action: &'static str,
    pub tags: &'static [&'static str],
    /// It changes the outside world, so no earlier step can have done it for this one.
    pub reaches_out: bool,
    pub verbs: &'static str,
    pub objects: &'static str,
}

const fn reading(
    action: &'static str,
    tags: &'static [&'static str],
    verbs: &'static str,
    objects: &'static str,
) -> Capability {
    Capability { action, tags, reaches_out: false, verbs, objects }
}

const fn changing(
    action: &'static str,
    tags: &'static [&'static str],
    verbs: &'static str,
    objects: &'static str,
) -> Capability {
    Capability { action, tags, reaches_out: true, verbs, objects }
}

pub const READ_A_FILE: usize = 5;

/// Where several match, the first decides.
pub static CAPABILITIES: [Capability; 12] = [
    reading(
        "read a mailbox",
        &["inbox.read"],
        "read,fetch,check,monitor,retrieve,poll,scan,list,access,connect to,log into,watch,pull",
        "email(s),e-mail(s),inbox,gmail,mailbox,imap,outlook,mail server",
    ),
    changing(
        "send email",
        &["message.send"],
        "send,deliver,dispatch,forward,email",
        "email(s),e-mail(s),smtp,mail server,message to",
    ),
    changing(
        "send a message",
        &["message.send"],
        "send,deliver,dispatch,post,notify,alert,text,message,ping,push",
        "sms,text message(s),textmessage(s),slack,discord,telegram,whatsapp,notification(s),webhook(s),pager",
    ),
    reading(
        "make a PDF",
        &["pdf.render"],
        "export,produce,generate,create,write,render,save,output,build",
        "pdf(s),.pdf,doc,docx,word document(s),report(s) as,printable",
    ),
    reading(
        "draw a chart",
        &["chart.render"],
        "generate,create,produce,plot,draw,render,build,make",
        "chart(s),bar chart(s),line chart(s),pie chart(s),graph(s),plot(s),visualisation(s),visualization(s),diagram(s),dashboard(s)",
    ),
    reading(
        "read a file",
        &["file.read"],
        "read,open,load,parse,ingest,retrieve,access,get,extract",
        "file(s),the file,document(s),pdf(s),csv(s),spreadsheet(s),source code",
    ),
    reading(
        "list a folder",
        &["file.list"],
        "list,walk,traverse,scan,enumerate,browse,index",
        "directory,directories,folder(s),file tree,filetree,files in",
    ),
    changing(
        "write a file",
        &["file.write"],
        "write,save,store,persist,export,output,dump",
        "file(s),to file,to a file,to the file,to disk,on disk,.txt,.json,.csv,.md",
    ),
    reading(
        "search the web",
        &["web.search"],
        "search,look up,google,research,browse,query,crawl",
        "the web,the internet,online,google,search engine(s)",
    ),
    reading(
        "call a web address",
        &["web.request", "web.browse"],
        "fetch,download,scrape,crawl,request,call,hit,poll,retrieve,get,query",
        "url(s),http(s),api(s),endpoint(s),website(s),web site(s),webpage(s),web page(s),rest,graphql",
    ),
    changing(
        "run a command",
        &["system.shell"],
        "run,execute,invoke,launch,spawn",
        "command(s),script(s),shell,subprocess,binary,cli,terminal",
    ),
    reading(
        "query a database",
        &["db.query"],
        "query,execute,run,insert into,read from,write to,connect to,select from",
        "database(s),db,sql,table(s),sqlserver,mssql,ms-sql,t-sql,transact-sql,azure sql,postgres,postgresql,pg,timescale,\
         supabase,mysql,mariadb,sqlite,.db,.sqlite,.sqlite3,mongo,mongodb,dynamo,dynamodb,cassandra,redis",
    ),
];

/// A verb after one of these opens a clause.
pub const OPENERS: &str = "to,and,then,or,but,must,should,shall,will,would,can,may,please,also,first,next,finally";

/// Phrases that ask for a file with no verb: the words that start one, and then the choices for each further part.
pub const FILE_PHRASES: [(&str, &[&str]); 2] = [
    ("content,contents", &["of the,of a,of this,of that,of", "file,document,pdf,csv,directory,folder"]),
    ("file,files,document,documents,pdf,pdfs,csv,csvs", &["located,stored,found,saved,sitting", "at"]),
];

/// The plain form, the third person and the `-ing` form. Past forms tell of what is already done.
pub fn forms(verb: &str) -> [String; 3] {
    let stem = &verb[..verb.len() - 1];
    let third = match verb {
        "query" | "notify" => format!("{stem}ies"),
        _ if verb.ends_with(['s', 'x', 'h']) => format!("{verb}es"),
        _ => format!("{verb}s"),
    };
    let continuous = match verb {
        "get" | "run" | "hit" | "scan" | "log" => format!("{verb}{}ing", &verb[stem.len()..]),
        _ => format!("{}ing", verb.strip_suffix('e').unwrap_or(verb)),
    };
    [verb.to_owned(), third, continuous]
}
