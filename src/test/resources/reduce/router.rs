//! Routes requests to handlers by method and path, and counts what it has served.
use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Write};
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Method {
    Get,
    Post,
}

impl FromStr for Method {
    type Err = Error;
    fn from_str(word: &str) -> Result<Self, Error> {
        match word {
            "GET" => Ok(Method::Get),
            "POST" => Ok(Method::Post),
            other => Err(Error::Method(other.to_owned())),
        }
    }
}

#[derive(Debug)]
pub enum Error {
    Method(String),
    Syntax,
    NotFound { path: String },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Method(word) => write!(f, "unknown method {word}"),
            Error::Syntax => f.write_str("bad request line"),
            Error::NotFound { path } => write!(f, "nothing at {path}"),
        }
    }
}

mod pattern {
    use std::collections::HashMap;

    #[derive(Debug, Clone, Copy)]
    pub enum Segment {
        Fixed(&'static str),
        Variable(&'static str),
    }

    #[derive(Debug, Clone)]
    pub struct Pattern(pub Vec<Segment>);

    impl Pattern {
        pub fn new(text: &'static str) -> Self {
            let segment = |part: &'static str| match part.strip_prefix(':') {
                Some(name) => Segment::Variable(name),
                None => Segment::Fixed(part),
            };
            Pattern(text.split('/').map(segment).collect())
        }

        pub fn bind<'a>(&self, path: &'a str) -> Option<HashMap<&'static str, &'a str>> {
            let parts: Vec<_> = path.split('/').collect();
            let mut values = HashMap::new();
            for (segment, part) in self.0.iter().zip(&parts) {
                match *segment {
                    Segment::Fixed(word) if word != *part => return None,
                    Segment::Fixed(_) => {}
                    Segment::Variable(name) => drop(values.insert(name, *part)),
                }
            }
            (parts.len() == self.0.len()).then_some(values)
        }

        pub fn width(&self, least: usize) -> usize {
            let mut total = 0;
            for &segment in &self.0 {
                let length = || {
                    let (Segment::Fixed(word) | Segment::Variable(word)) = segment;
                    word.len().max(least)
                };
                total += length() + 1;
            }
            total
        }
    }
}

type Handler = Box<dyn Fn(&HashMap<&'static str, &str>) -> String>;

#[derive(Default)]
pub struct Router {
    routes: Vec<(Method, pattern::Pattern, Handler)>,
    served: BTreeMap<Method, u32>,
}

macro_rules! routes {
    ($router:ident: $($method:ident $path:literal => $handler:expr),* $(,)?) => {
        $($router.routes.push((Method::$method, pattern::Pattern::new($path), Box::new($handler)));)*
    };
}

impl Router {
    pub fn serve(&mut self, line: &str) -> Result<String, Error> {
        let (method, path) = line.split_once(' ').ok_or(Error::Syntax)?;
        let method: Method = method.parse()?;
        *self.served.entry(method).or_default() += 1;
        self.routes
            .iter()
            .filter(|route| route.0 == method)
            .find_map(|(_, pattern, handler)| pattern.bind(path).map(|values| handler(&values)))
            .ok_or_else(|| Error::NotFound { path: path.into() })
    }

    pub fn table(&self) -> Result<String, fmt::Error> {
        let mut out = String::new();
        for (method, pattern, _) in &self.routes {
            let count = self.served.get(method).copied().unwrap_or(0);
            writeln!(out, "{method:?} {count:>0$}", pattern.width(3))?;
        }
        Ok(out)
    }
}

fn main() {
    let mut router = Router::default();
    routes!(router:
        Get "/users/:id" => |values| format!("user {}", values["id"]),
        Post "/users" => |_| "created".to_owned(),
    );
    for line in std::io::stdin().lines().map_while(Result::ok) {
        match router.serve(&line) {
            Ok(body) => println!("{body}"),
            Err(error) => eprintln!("{error}"),
        }
    }
    print!("{}", router.table().unwrap());
}
