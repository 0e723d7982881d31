//! Which top-level modules of a crate name which others.
//!
//! A node is a top-level module with all that is under it, or an item that the root file defines.
//! A name that the root imports stands for the module from which it comes.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{
    Attribute, ImplItemFn, Item, ItemMod, ItemUse, Macro, UseTree,
    visit::{self, Visit},
};

/// The name that a glob imports.
const GLOB: &str = "*";

pub struct Graph {
    imports: BTreeMap<String, BTreeSet<String>>,
    folders: Vec<String>,
}

impl Graph {
    /// Reads the crate whose sources are in `src`, without its tests.
    pub fn of(src: &Path) -> Self {
        let library = src.join("lib.rs");
        let root = parse(&if library.exists() { library } else { src.join("main.rs") });
        let mut nodes = BTreeMap::new();
        let mut origins = BTreeMap::new();
        let mut mentions = BTreeMap::new();
        for item in root.items.iter().filter(|item| !is_for_tests(attributes(item))) {
            if let Item::Use(import) = item {
                for (path, name) in leaves(&import.tree) {
                    let origin = name_in_root(&path, 0).expect("an import names something");
                    assert_ne!(name, GLOB, "{}: name the imports from {origin}", src.display());
                    origins.insert(name, origin.clone());
                }
            } else if let Some(name) = defined_name(item) {
                let node = if matches!(item, Item::Mod(_)) {
                    name.clone()
                } else {
                    format!("crate::{name}")
                };
                let mut reader =
                    Reader { folder: src.to_owned(), depth: 0, names: BTreeSet::new() };
                reader.visit_item(item);
                mentions.entry(node.clone()).or_insert_with(BTreeSet::new).extend(reader.names);
                nodes.insert(name, node);
            }
        }
        let resolve = |name: &String| {
            assert_ne!(name, GLOB, "{}: name the imports from the root", src.display());
            origins.get(name).and_then(|origin| nodes.get(origin)).or(nodes.get(name)).cloned()
        };
        let imports = mentions.into_iter().map(|(node, names)| {
            let others = names.iter().filter_map(resolve).filter(|other| *other != node).collect();
            (node, others)
        });
        let folders = nodes.values().filter(|node| src.join(node).is_dir()).cloned().collect();
        Self { imports: imports.collect(), folders }
    }

    /// A shortest circle through each folder that is in one.
    pub fn circles(&self) -> Vec<String> {
        self.folders.iter().filter_map(|folder| self.circle_through(folder)).collect()
    }

    fn circle_through(&self, start: &str) -> Option<String> {
        let mut seen = BTreeSet::new();
        let mut queue = VecDeque::from([(start, start.to_owned())]);
        while let Some((node, way)) = queue.pop_front() {
            for next in self.imports[node].iter().filter(|&next| seen.insert(next)) {
                let way = format!("{way} -> {next}");
                if next == start {
                    return Some(way);
                }
                queue.push_back((next, way));
            }
        }
        None
    }
}

/// Gathers the names in the root that some code mentions.
struct Reader {
    /// Where the files of the current module's children are.
    folder: PathBuf,
    /// How many modules lie between the code and the root.
    depth: usize,
    names: BTreeSet<String>,
}

impl Reader {
    fn note(&mut self, path: &[String]) {
        self.names.extend(name_in_root(path, self.depth).cloned());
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
        self.folder.push(module.ident.to_string());
        self.depth += 1;
        if let Some((_, items)) = &module.content {
            items.iter().for_each(|item| self.visit_item(item));
        } else {
            let beside = self.folder.with_extension("rs");
            self.visit_file(&parse(&if beside.exists() {
                beside
            } else {
                self.folder.join("mod.rs")
            }));
        }
        self.depth -= 1;
        self.folder.pop();
    }

    fn visit_item_use(&mut self, import: &ItemUse) {
        leaves(&import.tree).iter().for_each(|(path, _)| self.note(path));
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

/// The name in the root through which `path` goes, if it is written `depth` modules below.
fn name_in_root(path: &[String], depth: usize) -> Option<&String> {
    let path = if path.first()? == "self" { &path[1..] } else { path };
    if path.first()? == "crate" {
        return path.get(1);
    }
    let climbs = path.iter().take_while(|&segment| segment == "super").count();
    path.get(climbs).filter(|_| climbs == depth)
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

/// The name that an item defines or, for an `impl`, adds to.
fn defined_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Impl(item) => match &*item.self_ty {
            syn::Type::Path(owner) => &owner.path.segments.last()?.ident,
            _ => return None,
        },
        _ => return None,
    };
    Some(name.to_string())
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
