//! What can be written at a place, in this kind of program and this version.

use spirant_source::recorder::{Description, Sort};

use super::Subject;
use crate::builtin::{intrinsics, library, variables};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::modifiers::Keys;
use crate::types::Type;

const KEYWORDS: &str = "if else for break continue return struct layout true false const uniform in out inout inline \
    noinline";
const ES3_KEYWORDS: &str = "while do switch case default";
const EFFECT_KEYWORDS: &str = "highp mediump lowp";
const GPU_KEYWORDS: &str = "discard flat noperspective workgroup readonly writeonly buffer";

const PLAIN_TYPES: &str = "void sampler2D samplerExternalOES sampler2DRect sampler texture2D subpassInput \
    subpassInputMS atomicUint shader colorFilter blender";

fn numeric_candidates() -> impl Iterator<Item = String> {
    const STEMS: &str = "float half int short uint ushort bool vec mat ivec uvec bvec";
    const SIZES: &str = " 2 3 4 2x2 2x3 2x4 3x2 3x3 3x4 4x2 4x3 4x4";
    STEMS.split(' ').flat_map(|stem| SIZES.split(' ').map(move |size| format!("{stem}{size}")))
}

fn keyword(word: &str) -> Description {
    Description::declared(Sort::Keyword, &[], word)
}

pub(super) fn layout_keys() -> Vec<Description> {
    Keys::all().words().map(keyword).collect()
}

impl Checker {
    pub(super) fn offer_names(&mut self) -> Vec<Description> {
        let mut names: Vec<_> = self.scopes.visible().map(|(name, _)| name).collect();
        let built_in = variables::NAMES.split(' ').chain(intrinsics::NAMES.iter().copied());
        names.extend(built_in.chain(library::NAMES.split(' ')).map(|name| self.names.intern(name)));
        let mut offers = Vec::new();
        for name in names {
            let subject = self.subject_named(name);
            offers.extend(subject.and_then(|subject| self.describe_subject(subject).into_iter().next()));
        }
        let types = PLAIN_TYPES.split(' ').map(String::from).chain(numeric_candidates());
        offers
            .extend(types.filter(|word| self.has_type(word)).map(|word| Description::declared(Sort::Type, &[], &word)));
        let own = if self.kind.is_effect() { EFFECT_KEYWORDS } else { GPU_KEYWORDS };
        let lists = [KEYWORDS, own].into_iter().chain((!self.rules.is_es2).then_some(ES3_KEYWORDS));
        offers.extend(lists.flat_map(|list| list.split(' ')).map(keyword));
        offers
    }

    fn has_type(&self, word: &str) -> bool {
        Type::named(word, self.kind.is_effect()).is_some_and(|ty| match ty {
            Type::Opaque(opaque) => opaque.is_child() == self.kind.is_effect(),
            Type::Numeric(numeric) => numeric.is_in_es2() || !self.rules.is_es2,
            _ => true,
        })
    }

    pub(super) fn offer_members(&self, whole: Type) -> Vec<Description> {
        match whole {
            Type::Struct(id) => (0..self.tree[id].members.len()).map(|index| self.describe_field(id, index)).collect(),
            Type::Numeric(ty) if ty.is_vector() => Description::swizzles(&["xyzw", "rgba"], ty.rows.into(), |lanes| {
                self.type_name(ty.base.vector(lanes as u8))
            }),
            _ => self.describe_built_in_field(whole, "eval").filter(|_| whole.opaque().is_some()).into_iter().collect(),
        }
    }

    pub(super) fn offer_signatures(&mut self, callee: &str) -> Vec<Description> {
        let name = self.names.intern(callee);
        match self.lookup(name) {
            Some(Symbol::Type(Type::Struct(id))) => vec![Description::callable("", callee, self.field_texts(id))],
            Some(Symbol::Function(latest)) => {
                let own = self.overloads(latest).flat_map(|id| self.describe_subject(Subject::Function(id)));
                let mut offers: Vec<_> = own.collect();
                offers.reverse();
                offers.extend(self.describe_built_in(callee));
                offers
            }
            _ => Vec::new(),
        }
    }
}

#[test]
fn each_listed_name_is_built_in() {
    use crate::Kind;
    let is_variable = |name| [Kind::Fragment, Kind::Vertex, Kind::Compute].map(|kind| variables::named(name, kind));
    assert_eq!(variables::NAMES.split(' ').find(|name| is_variable(name).iter().all(Option::is_none)), None);
    assert_eq!(library::NAMES.split(' ').find(|name| library::named(name).is_none()), None);
    assert_eq!(PLAIN_TYPES.split(' ').find(|name| Type::named(name, true).is_none()), None);
}
