//! Classes that are views of an `ArrayBuffer`. Removing the types leaves JavaScript.

use super::original;
use crate::model::{Constant, Element, Field, Interface, Kind, Record, Scalar, Tail};

/// No name of a shader's has a `$`.
const BASE_CLASS: &str = "
export class View {
    readonly buffer: ArrayBufferLike;
    readonly byteOffset: number;
    protected readonly $data: DataView;

    constructor(buffer: ArrayBufferLike, byteOffset: number, byteLength: number) {
        this.buffer = buffer;
        this.byteOffset = byteOffset;
        this.$data = new DataView(buffer, byteOffset, byteLength);
    }

    /** How many elements of a run-time array the buffer has room for. */
    protected $count(stride: number): number {
        return Math.floor((this.buffer.byteLength - this.byteOffset - this.$data.byteLength) / stride);
    }

    protected $index(index: number, length: number): number {
        if (!Number.isInteger(index) || index < 0 || index >= length) {
            throw new RangeError(`${index} is no index of an array of ${length}`);
        }
        return index;
    }
}
";

pub fn print(text: &mut String, interfaces: &[Interface]) {
    text.push_str(BASE_CLASS);
    for Interface { name, records, constants } in interfaces {
        put!(text, "\n// {name}");
        for Constant { name, value } in constants {
            put!(text, "export const {name} = {value};");
        }
        for record in records {
            match original(record, interfaces) {
                Some((_, first)) => {
                    put!(text, "\nexport const {0} = {1};\nexport type {0} = {1};", record.name, first.name)
                }
                None => class(text, record, records),
            }
        }
    }
}

fn class(text: &mut String, record: &Record, records: &[Record]) {
    let Record { name, size, .. } = record;
    put!(text, "\nexport class {name} extends View {{\n    static readonly byteLength = {size};");
    put!(text, "\n    constructor(buffer: ArrayBufferLike = new ArrayBuffer({size}), byteOffset = 0) {{");
    put!(text, "        super(buffer, byteOffset, {size});\n    }}");
    record.members().for_each(|field| accessor(text, field, None, records));
    if let Some(Tail { field, .. }) = &record.tail {
        let stride = field.ty.size;
        accessor(text, field, Some(format!("this.$count({stride})")), records);
        put!(text, "\n    /** One in a new buffer, with room for so many elements of `{}`. */", field.name);
        put!(text, "    static withLength(length: number): {name} {{");
        put!(text, "        return new {name}(new ArrayBuffer({size} + length * {stride}));\n    }}");
    }
    put!(text, "}}");
}

/// `count` is the length of a run-time array, whose element the field is.
fn accessor(text: &mut String, field: &Field, count: Option<String>, records: &[Record]) {
    let Field { name, offset, ty, note, .. } = field;
    let lengths: Vec<_> = count.into_iter().chain(ty.lengths.iter().rev().map(u64::to_string)).collect();
    text.push('\n');
    note.iter().for_each(|note| put!(text, "    /** {note} */"));
    match ty.element {
        Element::Scalar(scalar) if lengths.is_empty() => {
            let (kind, number) = spelt(scalar);
            let order = if scalar.bits > 8 { ", true" } else { "" };
            put!(text, "    get {name}(): {number} {{ return this.$data.get{kind}({offset}{order}); }}");
            put!(text, "    set {name}(value: {number}) {{ this.$data.set{kind}({offset}, value{order}); }}");
        }
        Element::Scalar(scalar) => {
            let (kind, number) = spelt(scalar);
            let array = format!("new {kind}Array(this.buffer, this.byteOffset + {offset}, {})", lengths.join(" * "));
            put!(text, "    get {name}(): {kind}Array {{ return {array}; }}");
            put!(text, "    set {name}(values: ArrayLike<{number}>) {{ this.{name}.set(values); }}");
        }
        Element::Record(index) => view(text, field, &lengths, &records[index]),
    }
}

/// A property for a struct, and for arrays of them a method that takes the indices.
fn view(text: &mut String, Field { name, offset, .. }: &Field, lengths: &[String], element: &Record) {
    let class = &element.name;
    let start = format!("this.byteOffset + {offset}");
    if lengths.is_empty() {
        return put!(text, "    get {name}(): {class} {{ return new {class}(this.buffer, {start}); }}");
    }
    let parameters: Vec<_> = (0..lengths.len()).map(|level| format!("i{level}: number")).collect();
    put!(text, "    {name}({}): {class} {{", parameters.join(", "));
    for (level, length) in lengths.iter().enumerate() {
        let start = if level == 0 { "let index =".into() } else { format!("index = index * {length} +") };
        put!(text, "        {start} this.$index(i{level}, {length});");
    }
    put!(text, "        return new {class}(this.buffer, {start} + index * {});\n    }}", element.size);
}

/// What `DataView` and the typed arrays call a scalar, and the type of its values.
fn spelt(Scalar { kind, bits }: Scalar) -> (String, &'static str) {
    match (kind, bits) {
        (Kind::Float, _) => (format!("Float{bits}"), "number"),
        (Kind::Signed, 64) => ("BigInt64".into(), "bigint"),
        (Kind::Unsigned, 64) => ("BigUint64".into(), "bigint"),
        (Kind::Signed, _) => (format!("Int{bits}"), "number"),
        (Kind::Unsigned, _) => (format!("Uint{bits}"), "number"),
    }
}
