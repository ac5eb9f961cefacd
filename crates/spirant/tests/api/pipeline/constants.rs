use super::{errors, rows};

const TABLE: &str = "Specialization";

#[test]
fn each_id_is_listed_once_with_a_place_in_one_buffer() {
    let vertex = "layout(constant_id = 7) const double d = 1.5; layout(constant_id = 1) const bool on = true;";
    let fragment = "layout(constant_id = 1) const bool lit = true; layout(constant_id = 9) const int16_t s = 2s;";
    assert_eq!(
        rows(TABLE, &[("a.frag", fragment), ("a.vert", vertex)]),
        ["1 0 4 bool true Vertex, Fragment lit, on", "7 8 8 double 1.5 Vertex d", "9 16 2 int16_t 2 Fragment s"]
    );
}

#[test]
fn one_module_may_declare_an_id_twice() {
    let compute = "layout(local_size_x_id = 0) in; layout(constant_id = 0) const int width = 64;";
    assert_eq!(rows(TABLE, &[("a.comp", compute)]), ["0 0 4 int various GLCompute width"]);
}

#[test]
fn stages_need_the_same_type() {
    let constant = |ty| format!("layout(constant_id = 3) const {ty} c = 1;");
    assert_eq!(
        errors(&[("a.vert", &constant("int")), ("a.frag", &constant("float"))]),
        "stages disagree about specialization constant 3: a.vert has `int c`, and a.frag has `float c`"
    );
}
