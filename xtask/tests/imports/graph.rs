//! Which files of a crate name what others define.
//!
//! A name that a module passes on with `pub use` stands for the file that defines it. To declare a
//! module is not to name anything in it.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{
    Attribute, ImplItemFn, Item, ItemMod, ItemUse, Macro, UseTree, Visibility,
    visit::{self, Visit},
};

/// The name that a glob imports.
const GLOB: &str = "*";

/// The segments of a path, or of a module's own path from the root.
type Segments = Vec<String>;

/// For each file, by its path below `src`, the others that it names.
pub struct Graph(BTreeMap<String, BTreeSet<String>>);

impl Graph {
    /// Reads the crate whose sources are in `src`, without its tests.
    pub fn of(src: &Path) -> Self {
        let root = if src.join("lib.rs").exists() { "lib.rs" } else { "main.rs" };
        let mut reader =
            Reader { src: src.to_owned(), at: Vec::new(), modules: Modules::default() };
        reader.read_file(root.to_owned());
        let mut files: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (at, module) in &reader.modules.0 {
            let named =
                module.mentions.iter().filter_map(|path| match reader.modules.find(at, path)? {
                    Found::Item(file) => Some(file),
                    Found::Module(_) => None,
                });
            let others = named.filter(|file| *file != module.file);
            files.entry(module.file.clone()).or_default().extend(others);
        }
        Self(files)
    }

    /// A shortest circle through each file that is in one, and in no earlier one of the list.
    pub fn circles(&self) -> Vec<String> {
        let mut circles: Vec<Vec<&str>> = Vec::new();
        for file in self.0.keys() {
            if !circles.iter().any(|circle| circle.contains(&&**file)) {
                circles.extend(self.circle_through(file));
            }
        }
        circles.iter().map(|circle| circle.join(" -> ")).collect()
    }

    fn circle_through<'a>(&'a self, start: &'a str) -> Option<Vec<&'a str>> {
        let mut seen = BTreeSet::new();
        let mut queue = VecDeque::from([(start, vec![start])]);
        while let Some((file, way)) = queue.pop_front() {
            for next in self.0[file].iter().filter(|&next| seen.insert(next)) {
                let way = [&way[..], &[next]].concat();
                if next == start {
                    return Some(way);
                }
                queue.push_back((next, way));
            }
        }
        None
    }
}

#[derive(Default)]
struct Module {
    file: String,
    /// For each name that it imports, the path as written.
    imports: BTreeMap<String, Segments>,
    mentions: BTreeSet<Segments>,
}

#[derive(Default)]
struct Modules(BTreeMap<Segments, Module>);

/// What a path leads to.
enum Found {
    Module(Segments),
    /// Something that this file defines.
    Item(String),
}

impl Modules {
    /// Follows a path that is written in the module `at`. What it cannot follow, such as a variable or
    /// another crate, counts as defined where the trail ends.
    fn find(&self, at: &[String], path: &[String]) -> Option<Found> {
        let Some((first, rest)) = path.split_first() else {
            return Some(Found::Module(at.to_vec()));
        };
        let module = &self.0[at];
        let child = [at, &path[..1]].concat();
        let next = match &**first {
            "crate" => Vec::new(),
            "self" => at.to_vec(),
            "super" => at.split_last()?.1.to_vec(),
            // A function may have the name of its module, and is then the last segment.
            _ if self.0.contains_key(&child)
                && !(rest.is_empty() && module.imports.contains_key(first)) =>
            {
                child
            }
            _ => match module.imports.get(first) {
                Some(import)
                    if import.len() > 1 && (import[0] != *first || self.0.contains_key(&child)) =>
                {
                    match self.find(at, import)? {
                        Found::Module(imported) => imported,
                        item @ Found::Item(_) => return Some(item),
                    }
                }
                _ => return Some(Found::Item(module.file.clone())),
            },
        };
        self.find(&next, rest)
    }
}

/// Gathers what each module imports and mentions.
struct Reader {
    src: PathBuf,
    /// The module that is being read.
    at: Segments,
    modules: Modules,
}

impl Reader {
    fn module(&mut self) -> &mut Module {
        self.modules.0.entry(self.at.clone()).or_default()
    }

    fn read_file(&mut self, file: String) {
        let parsed = parse(&self.src.join(&file));
        self.module().file = file;
        self.visit_file(&parsed);
    }

    fn note(&mut self, path: &[String]) {
        self.module().mentions.insert(path.to_vec());
    }

    /// A macro's arguments are not parsed, so its paths are read from its tokens.
    fn read_tokens(&mut self, tokens: TokenStream) {
        let mut path = Vec::new();
        let mut colons = 0;
        for token in tokens {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != "::".len() {
                self.note(&std::mem::take(&mut path));
            }
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.read_tokens(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
        self.note(&path);
    }
}

impl Visit<'_> for Reader {
    fn visit_item(&mut self, item: &Item) {
        if !is_for_tests(attributes(item)) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item_fn(&mut self, method: &ImplItemFn) {
        if !is_for_tests(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        let file = self.module().file.clone();
        self.at.push(module.ident.to_string());
        if let Some((_, items)) = &module.content {
            self.module().file = file;
            items.iter().for_each(|item| self.visit_item(item));
        } else {
            let name = self.at.join("/");
            let is_beside = self.src.join(format!("{name}.rs")).exists();
            self.read_file(if is_beside { format!("{name}.rs") } else { format!("{name}/mod.rs") });
        }
        self.at.pop();
    }

    /// It names modules, and nothing in them.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_item_use(&mut self, import: &ItemUse) {
        for (path, name) in leaves(&import.tree) {
            if matches!(import.vis, Visibility::Inherited) {
                self.note(&path);
            }
            let name = if name == "self" { path[path.len() - 2].clone() } else { name };
            self.module().imports.insert(name, path);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(&Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string())));
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.read_tokens(call.tokens.clone());
        visit::visit_macro(self, call);
    }
}

/// The path of each thing that `tree` imports, and the name that it is given.
fn leaves(tree: &UseTree) -> Vec<(Vec<String>, String)> {
    match tree {
        UseTree::Path(step) => {
            let mut leaves = leaves(&step.tree);
            leaves.iter_mut().for_each(|(path, _)| path.insert(0, step.ident.to_string()));
            leaves
        }
        UseTree::Name(leaf) => vec![(vec![leaf.ident.to_string()], leaf.ident.to_string())],
        UseTree::Rename(leaf) => vec![(vec![leaf.ident.to_string()], leaf.rename.to_string())],
        UseTree::Glob(_) => vec![(vec![GLOB.to_owned()], GLOB.to_owned())],
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
    }
}

fn attributes(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.any(|cfg| cfg.parse_args::<syn::Ident>().is_ok_and(|condition| condition == "test"))
}

fn parse(file: &Path) -> syn::File {
    let text =
        fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}
