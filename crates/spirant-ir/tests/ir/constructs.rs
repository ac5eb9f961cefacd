//! The tree of constructs.

use spirant_ir::flow::{ConstructKind, Header};

use crate::{module, named};

const DECLARATIONS: &str = "%bool = OpTypeBool
    %int = OpTypeInt 32 1
    %true = OpConstantTrue %bool
    %zero = OpConstant %int 0";

/// A loop around a switch, one case of which has a selection that continues the loop.
const BODY: &str = "%entry = OpLabel
    OpBranch %loop
    %loop = OpLabel
    OpLoopMerge %end %latch None
    OpBranch %switch
    %switch = OpLabel
    OpSelectionMerge %switched None
    OpSwitch %zero %default 1 %case
    %case = OpLabel
    OpSelectionMerge %chosen None
    OpBranchConditional %true %then %chosen
    %then = OpLabel
    OpBranch %latch
    %chosen = OpLabel
    OpBranch %default
    %default = OpLabel
    OpBranch %switched
    %switched = OpLabel
    OpBranch %latch
    %latch = OpLabel
    OpBranchConditional %true %loop %end
    %end = OpLabel
    OpReturn";

#[test]
fn each_block_is_in_its_innermost_construct() {
    use ConstructKind::*;
    let module = module("", DECLARATIONS, BODY);
    crate::assert_valid(&module.write().unwrap());
    let constructs = module.functions[0].constructs(&module);
    let at = |name| module.position(named(&module, name));
    let path = |name| {
        let outward = std::iter::successors(Some(constructs.around(at(name))), |construct| {
            (construct.kind != Function).then(|| &constructs.all()[construct.parent as usize])
        });
        outward.map(|construct| construct.kind).collect::<Vec<_>>()
    };
    assert_eq!(path("loop"), [Function]);
    assert_eq!(path("then"), [Selection, Case, Switch, Loop, Function]);
    assert_eq!(path("chosen"), [Case, Switch, Loop, Function]);
    assert_eq!(path("switched"), [Loop, Function]);
    assert_eq!(path("latch"), [Continue, Loop, Function]);
    assert_eq!(path("end"), [Function]);

    assert_eq!(constructs.around(at("chosen")).entry, at("case"));
    assert_eq!(constructs.around(at("default")).entry, at("default"));
    assert_eq!(constructs.header(at("loop")), Header::Loop { merge: at("end"), continue_target: at("latch") });
    assert_eq!(constructs.jumped(at("then"), at("latch")), Some(at("loop")));
    assert_eq!(constructs.jumped(at("default"), at("switched")), Some(at("switch")));
    assert_eq!(constructs.jumped(at("chosen"), at("default")), None);
    assert_eq!(constructs.depth(), 3);
}
