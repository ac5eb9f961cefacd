//! What can be written at a place.

use spirant_source::recorder::{Description, Sort};

use crate::check::{Checker, Symbol};
use crate::library::{self, Template};
use crate::types::{IMAGES, SCALARS, Type};

const KEYWORDS: &str = "if else for while do switch case default break continue return goto sizeof vec_step true false \
    const volatile restrict global local constant private read_only write_only read_write typedef kernel extern static \
    inline signed unsigned struct union enum __kernel __global __local __constant __private __attribute__";

const PLAIN_TYPES: &str = "void size_t uintptr_t ptrdiff_t intptr_t sampler_t event_t";

const LANES: [&str; 6] = ["", "2", "3", "4", "8", "16"];

/// The functions that the checker itself knows, whose names hold no type.
const SPECIAL: &[&str] = &[
    "T select(T if_false, T if_true, integers mask)",
    "vector shuffle(vector x, unsigned vector mask)",
    "vector shuffle2(vector x, vector y, unsigned vector mask)",
    "float vload_half(size_t index, const half *from)",
    "void vstore_half(float value, size_t index, half *to)",
    "event_t async_work_group_strided_copy(T *to, const T *from, size_t count, size_t stride, event_t event)",
    "int printf(constant char *format, ...)",
    "float4 read_imagef(image, sampler_t sampler, coordinates)",
    "float4 read_imagef(image, integer coordinates)",
    "half4 read_imageh(image, sampler_t sampler, coordinates)",
    "half4 read_imageh(image, integer coordinates)",
    "int4 read_imagei(image, sampler_t sampler, coordinates)",
    "int4 read_imagei(image, integer coordinates)",
    "uint4 read_imageui(image, sampler_t sampler, coordinates)",
    "uint4 read_imageui(image, integer coordinates)",
    "void write_imagef(image, integer coordinates, float4 color)",
    "void write_imageh(image, integer coordinates, half4 color)",
    "void write_imagei(image, integer coordinates, int4 color)",
    "void write_imageui(image, integer coordinates, uint4 color)",
    "int get_image_width(image)",
    "int get_image_height(image)",
    "int get_image_depth(image)",
    "size_t get_image_array_size(image)",
    "intN get_image_dim(image)",
    "int get_image_channel_order(image)",
    "int get_image_channel_data_type(image)",
];

fn number_types() -> impl Iterator<Item = String> {
    let names = SCALARS.iter().flat_map(|(scalar, _)| LANES.map(|lanes| format!("{scalar}{lanes}")));
    names.filter(|name| Type::named(name).is_some())
}

fn special_functions() -> impl Iterator<Item = Description> {
    let conversions = number_types().filter(|ty| ty != "bool");
    let conversions = conversions.flat_map(|ty| ["as", "convert"].map(|verb| format!("{ty} {verb}_{ty}(value)")));
    let transfers = LANES[1..].iter().flat_map(|lanes| {
        [
            format!("T{lanes} vload{lanes}(size_t index, const T *from)"),
            format!("void vstore{lanes}(T{lanes} value, size_t index, T *to)"),
        ]
    });
    let all = SPECIAL.iter().map(|&code| code.to_owned()).chain(conversions).chain(transfers);
    all.map(|code| {
        let name = code.split('(').next().and_then(|head| head.rsplit(' ').next()).unwrap_or_default().to_owned();
        Description::new(Sort::Function, &name, code)
    })
}

fn describe_template(name: &str, template: &Template) -> Description {
    let head = template.text.split('{').next().unwrap_or_default().trim();
    let types: Vec<_> = SCALARS.iter().filter(|row| template.takes(row.1)).map(|row| row.0).collect();
    let is_generic = template.parameters.iter().any(|parameter| parameter.is_generic());
    let vectors = if template.is_pure { ", or a vector of those" } else { "" };
    let meaning = is_generic.then(|| format!("T is one of {}{vectors}", types.join(", ")));
    Description::new(Sort::Function, name, head.into()).with_facts(meaning)
}

pub(super) fn built_in_signatures(name: &str) -> Vec<Description> {
    let templates = library::find(name).iter().filter(|template| !template.is_static);
    let special = special_functions().filter(|function| function.name == name);
    templates.map(|template| describe_template(name, template)).chain(special).collect()
}

impl Checker<'_> {
    pub(super) fn offer_names(&self) -> Vec<Description> {
        let mut offers: Vec<_> =
            self.unit.scopes.visible().map(|(name, symbol)| self.describe_symbol(name, symbol)).collect();
        // Of two offers with one name the first counts, and that must be the innermost.
        offers.reverse();
        let public = library::names().filter(|name| !name.starts_with("__"));
        offers.extend(public.map(|name| describe_template(name, &library::find(name)[0])));
        offers.extend(special_functions());
        let types = PLAIN_TYPES.split(' ').chain(IMAGES.map(|row| row.0)).map(String::from).chain(number_types());
        offers.extend(types.map(|name| Description::declared(Sort::Type, &[], &name)));
        offers.extend(KEYWORDS.split(' ').map(|word| Description::declared(Sort::Keyword, &[], word)));
        offers
    }

    pub(super) fn offer_members(&self, whole: Type) -> Vec<Description> {
        match whole {
            Type::Record(id) => self.members_of(id).collect(),
            Type::Number(scalar, lanes @ 2..) => {
                let spell = |lanes| self.type_text(Type::Number(scalar, lanes as u8).into());
                let numbered = (0..lanes).map(|lane| format!("s{lane:x}"));
                let others = ["lo", "hi", "even", "odd"].map(String::from).into_iter().chain(numbered);
                let mut offers = Description::swizzles(&["xyzw"], lanes.into(), spell);
                offers.extend(others.filter_map(|name| self.describe_swizzle(whole, &name)));
                offers
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn offer_signatures(&self, callee: &str) -> Vec<Description> {
        let name = self.session.names.find(callee);
        let own = match name.and_then(|name| Some((self.unit.scopes.find(name, false)?, self.overloads.get(&name)))) {
            Some((Symbol::Function(_), Some(overloads))) => overloads.clone(),
            Some((Symbol::Function(only), None)) => return vec![self.describe_function(only)],
            _ => Vec::new(),
        };
        own.into_iter().map(|id| self.describe_function(id)).chain(built_in_signatures(callee)).collect()
    }
}
