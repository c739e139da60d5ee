//! The languages: their usual tools, and how a source file is built and run.

use std::path::Path;

/// A language, by its usual compilers and interpreters, and the extensions of what they take.
pub struct Language {
    tools: &'static [&'static str],
    pub extensions: &'static [&'static str],
    /// `None` if its programs need a command from the user.
    recipe: Option<Recipe>,
}

/// How a language's source is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// Top-level code runs, and indentation makes blocks.
    IndentedScript,
    /// Top-level code runs, and braces make blocks.
    BracedScript,
    /// `main` runs, and headers join the files.
    Functions,
    /// `main` runs, and each file is named after its class.
    Classes,
}

/// All that is needed to run a source file without a command.
pub struct Recipe {
    pub syntax: Syntax,
    /// The source files are added to it.
    pub build: Option<&'static str>,
    /// `{main}` is the main file or class.
    pub run: &'static str,
    /// What shows in the source that it reads standard input, and that it reads an argument.
    pub reads_input: &'static [&'static str],
    pub reads_argument: &'static [&'static str],
    /// What replaces a size that is written into the source. With `{n}`, each size is built anew.
    pub size: &'static str,
    /// Declares an empty list for a parameter, given its `{name}` or its whole `{declaration}`.
    pub empty_list: &'static str,
    /// Sets `hanoi_disks` to the first argument, and runs the `{statements}`. For them it defines
    /// `hanoi_show`, which prints the `{mark}` and then a value, each item on a line.
    pub driver: &'static str,
}

const PYTHON: Recipe = Recipe {
    syntax: Syntax::IndentedScript,
    build: None,
    run: if cfg!(windows) { "py {main}" } else { "python3 {main}" },
    reads_input: &["input(", "raw_input(", "stdin"],
    reads_argument: &["argv", "parse_args("],
    size: "{n}",
    empty_list: "{name} = []",
    driver: r#"
def hanoi_show(value):
    print("\n{mark}")
    for item in [value] if isinstance(value, str) else value if hasattr(value, "__iter__") else []:
        print(item)
hanoi_disks = int(__import__("sys").argv[1])
{statements}
"#,
};

const JAVASCRIPT: Recipe = Recipe {
    syntax: Syntax::BracedScript,
    build: None,
    run: "node {main}",
    reads_input: &["stdin", "readFileSync(", "prompt("],
    reads_argument: &["argv", "args["],
    size: "{n}",
    empty_list: "var {name} = []",
    driver: r#"
;function hanoi_show(value) {
  console.log("\n{mark}");
  for (const item of typeof value === "string" ? [value] : value?.[Symbol.iterator] ? value : [])
    console.log(typeof item === "string" ? item : JSON.stringify(item));
}
const hanoi_disks = Number(process.argv[2]);
{statements};
"#,
};

const JAVA: Recipe = Recipe {
    syntax: Syntax::Classes,
    build: Some("javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -d ."),
    run: "java -XX:+UseSerialGC -Dfile.encoding=UTF-8 -Dhanoi.disks={n} -cp . {main}",
    reads_input: &[".nextInt()", ".nextLine(", ".next()", ".nextLong()", ".readLine(", ".read()"],
    reads_argument: &["args[", "argv["],
    size: r#"Integer.getInteger("hanoi.disks").intValue()"#,
    empty_list: "{declaration} = new java.util.ArrayList<>()",
    driver: r#"
static void hanoi_show(Object value) {
  System.out.println("\n{mark}");
  if (value instanceof CharSequence) System.out.println(value);
  if (value instanceof Object[]) value = java.util.Arrays.asList((Object[]) value);
  if (value instanceof Iterable) for (Object item : (Iterable<?>) value) {
    String text = java.util.Arrays.deepToString(new Object[] {item});
    System.out.println(text.substring(1, text.length() - 1));
  }
}
public static void main(String[] hanoi_arguments) throws Exception {
  int hanoi_disks = Integer.parseInt(hanoi_arguments[0]);
  {statements};
}
"#,
};

const C: Recipe = Recipe {
    syntax: Syntax::Functions,
    build: Some("cc -w -o program -lm"),
    run: "./program",
    reads_input: &["scanf(", "scanf_s(", "fgets(", "gets(", "getchar(", "cin>>", "getline("],
    reads_argument: &["argv[1"],
    size: "{n}",
    empty_list: "{declaration}",
    driver: r#"
#include <stdlib.h>
#define hanoi_show(value) value
int main(int hanoi_count, char **hanoi_arguments) {
  int hanoi_disks = atoi(hanoi_arguments[1]);
  {statements};
  return 0;
}
"#,
};

const CPP: Recipe = Recipe {
    build: Some("c++ -w -std=gnu++17 -o program"),
    driver: r#"
#include <iostream>
#include <string>
#include <tuple>
template <class T, class = void> constexpr bool hanoi_is_list = false;
template <class T> constexpr bool hanoi_is_list<T, std::void_t<typename T::value_type>> = true;
template <class T> void hanoi_put(const T &item) {
  if constexpr (std::is_scalar_v<T> || std::is_convertible_v<T, std::string>) std::cout << item;
  else {
    const char *gap = "";
    auto put = [&](const auto &part) { std::cout << gap; hanoi_put(part); gap = ", "; };
    std::cout << '[';
    if constexpr (hanoi_is_list<T>) for (const auto &part : item) put(part);
    else std::apply([&](const auto &...parts) { (put(parts), ...); }, item);
    std::cout << ']';
  }
}
template <class T> void hanoi_show(const T &value) {
  std::cout << "\n{mark}\n";
  if constexpr (std::is_convertible_v<T, std::string>) std::cout << value;
  else if constexpr (hanoi_is_list<T>) for (const auto &item : value) { hanoi_put(item); std::cout << '\n'; }
}
int main(int, char **hanoi_arguments) {
  int hanoi_disks = std::stoi(hanoi_arguments[1]);
  {statements};
}
"#,
    ..C
};

const fn language(
    tools: &'static [&'static str],
    extensions: &'static [&'static str],
    recipe: Option<Recipe>,
) -> Language {
    Language { tools, extensions, recipe }
}

static LANGUAGES: [Language; 11] = [
    language(&["python", "python3", "py", "pypy"], &["py"], Some(PYTHON)),
    language(&["java", "javac"], &["java"], Some(JAVA)),
    language(&["gcc", "cc", "clang"], &["c"], Some(C)),
    language(&["g++", "c++", "clang++"], &["cpp", "cc", "cxx", "c"], Some(CPP)),
    language(&["node", "nodejs"], &["js", "mjs", "cjs"], Some(JAVASCRIPT)),
    language(&["rustc"], &["rs"], None),
    language(&["go"], &["go"], None),
    language(&["ruby"], &["rb"], None),
    language(&["perl"], &["pl"], None),
    language(&["php"], &["php"], None),
    language(&["ghc", "runghc", "runhaskell"], &["hs"], None),
];

/// The names of all the languages' tools.
#[cfg(all(feature = "cli", target_os = "linux"))]
pub(crate) fn usual_tools<'a>() -> impl Iterator<Item = &'a str> {
    LANGUAGES.iter().flat_map(|language| language.tools.iter().copied())
}

impl Language {
    /// The language of a tool such as `/usr/bin/python3.12` or `C:\Python\python.exe`.
    pub fn of_tool(path: &str) -> Option<&'static Self> {
        let name = path.rsplit(['/', '\\']).next()?.trim_end_matches(".exe");
        let tool = name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c));
        LANGUAGES.iter().find(|language| language.tools.contains(&tool))
    }

    pub fn of_file(name: &str) -> Option<&'static Self> {
        let extension = Path::new(name).extension()?.to_str()?.to_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }
}

impl Recipe {
    pub fn of_file(name: &str) -> Option<&'static Self> {
        Language::of_file(name)?.recipe.as_ref()
    }

    /// What shows that a program reads from anywhere.
    pub fn reads(&self) -> Vec<&'static str> {
        [self.reads_input, self.reads_argument].concat()
    }

    pub fn is_script(&self) -> bool {
        matches!(self.syntax, Syntax::IndentedScript | Syntax::BracedScript)
    }

    pub fn is_indented(&self) -> bool {
        self.syntax == Syntax::IndentedScript
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_is_known_by_its_names_on_windows() {
        for tool in ["py", "python.exe", r"C:\Python312\python3.12.exe", "/usr/bin/python3"] {
            assert_eq!(Language::of_tool(tool).unwrap().extensions, ["py"], "{tool}");
        }
    }
}
