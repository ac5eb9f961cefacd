use spirant_spirv::{Capability, Class, Decoration, ExtSet, ImageOperands, Op, OperandKind, Std450, Version};

#[test]
fn entries_are_found_by_value_name_and_alias() {
    assert_eq!((Op::IAdd.0, Op::IAdd.name(), Op::IAdd.class()), (128, "IAdd", Class::Arithmetic));
    assert_eq!(OperandKind::Op.entry_named(b"SDotKHR").unwrap().name(), "SDot");
    assert_eq!(Decoration::NonUniformEXT, Decoration::NonUniform);
    assert_eq!(ExtSet::Std450.instruction(Std450::Sin.0).unwrap().name(), "Sin");
    assert!(Op(9).entry().is_none() && Op(u16::MAX).entry().is_none());
    for kind in [OperandKind::Op, OperandKind::Capability, OperandKind::ImageOperands, OperandKind::OpenClStd] {
        for entry in kind.entries() {
            assert_eq!(kind.entry_named(entry.name().as_bytes()).unwrap().value, entry.value);
            assert_eq!(kind.entry(entry.value).unwrap().name(), entry.name());
        }
    }
}

#[test]
fn entries_say_what_they_need() {
    let entry = Op::TerminateInvocation.entry().unwrap();
    assert_eq!(entry.capabilities(), [Capability::Shader]);
    assert_eq!(entry.extensions().collect::<Vec<_>>(), ["SPV_KHR_terminate_invocation"]);
    assert_eq!((entry.first_version(), entry.last_version()), (Some(Version::V1_6), None));
    assert_eq!(Decoration::BufferBlock.entry().unwrap().last_version(), Some(Version::V1_3));
    assert_eq!(ImageOperands::Grad.entry().unwrap().operands().len(), 2);
}

#[test]
fn sets_are_found_by_import_name() {
    for (name, set) in [
        ("GLSL.std.450", Some(ExtSet::Std450)),
        ("GLSL.std.4500", None),
        ("NonSemantic.ClspvReflection.5", Some(ExtSet::ClspvReflection)),
        ("TOSA.001000.1", Some(ExtSet::Tosa)),
        ("NonSemantic.Mine", Some(ExtSet::UnknownNonSemantic)),
    ] {
        assert_eq!(ExtSet::from_import_name(name.as_bytes()), set);
        assert!(set.is_none_or(|set| name.starts_with(set.import_name())));
    }
}

/// The parser looks for them nowhere else.
#[test]
fn a_result_and_its_type_come_before_all_other_operands() {
    for entry in OperandKind::Op.entries() {
        let op = Op(entry.value as u16);
        let position = |kind| entry.operands().iter().position(|operand| operand.kind == kind);
        assert!(op.has_result() || !op.has_result_type(), "{op:?}");
        assert_eq!(position(OperandKind::IdResultType), op.has_result_type().then_some(0), "{op:?}");
        assert_eq!(position(OperandKind::IdResult), op.has_result().then_some(op.has_result_type().into()), "{op:?}");
    }
}
