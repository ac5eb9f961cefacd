//! What glslang's syntax errors call each token.

use spirant_pp::{Suffix, TokenKind};

pub fn classic_name(kind: TokenKind) -> &'static str {
    use TokenKind::*;
    #[rustfmt::skip]
    const NAMES: [(TokenKind, &str); 48] = [
        (End, "end of file"), (Identifier, "IDENTIFIER"), (String, "STRING_LITERAL"), (Integer, "INTCONSTANT"),
        (LeftParen, "LEFT_PAREN"), (RightParen, "RIGHT_PAREN"), (LeftBracket, "LEFT_BRACKET"), (RightBracket, "RIGHT_BRACKET"),
        (LeftBrace, "LEFT_BRACE"), (RightBrace, "RIGHT_BRACE"), (Comma, "COMMA"), (Colon, "COLON"), (Semicolon, "SEMICOLON"),
        (Question, "QUESTION"), (Plus, "PLUS"), (Minus, "DASH"), (Star, "STAR"), (Slash, "SLASH"), (Percent, "PERCENT"),
        (PlusPlus, "INC_OP"), (MinusMinus, "DEC_OP"), (Bang, "BANG"), (Tilde, "TILDE"), (Ampersand, "AMPERSAND"),
        (Bar, "VERTICAL_BAR"), (Caret, "CARET"), (ShiftLeft, "LEFT_OP"), (ShiftRight, "RIGHT_OP"), (AndAnd, "AND_OP"),
        (OrOr, "OR_OP"), (CaretCaret, "XOR_OP"), (Less, "LEFT_ANGLE"), (Greater, "RIGHT_ANGLE"), (LessEqual, "LE_OP"),
        (GreaterEqual, "GE_OP"), (EqualEqual, "EQ_OP"), (BangEqual, "NE_OP"), (Equal, "EQUAL"), (PlusEqual, "ADD_ASSIGN"),
        (MinusEqual, "SUB_ASSIGN"), (StarEqual, "MUL_ASSIGN"), (SlashEqual, "DIV_ASSIGN"), (PercentEqual, "MOD_ASSIGN"),
        (AmpersandEqual, "AND_ASSIGN"), (BarEqual, "OR_ASSIGN"), (CaretEqual, "XOR_ASSIGN"), (ShiftLeftEqual, "LEFT_ASSIGN"),
        (ShiftRightEqual, "RIGHT_ASSIGN"),
    ];
    NAMES.iter().find(|&&(known, _)| known == kind).map_or("DOT", |&(_, name)| name)
}

/// It is mostly the keyword in capitals.
pub fn classic_keyword(text: &str) -> String {
    #[rustfmt::skip]
    const IRREGULAR: [(&str, &str); 26] = [
        ("true", "BOOLCONSTANT"), ("false", "BOOLCONSTANT"), ("highp", "HIGH_PRECISION"), ("mediump", "MEDIUM_PRECISION"),
        ("lowp", "LOW_PRECISION"), ("terminateInvocation", "TERMINATE_INVOCATION"), ("terminateRayEXT", "TERMINATE_RAY"),
        ("ignoreIntersectionEXT", "IGNORE_INTERSECTION"), ("nonuniformEXT", "NONUNIFORM"),
        ("accelerationStructureEXT", "ACCSTRUCTEXT"), ("accelerationStructureNV", "ACCSTRUCTNV"), ("rayPayloadEXT", "PAYLOADEXT"),
        ("rayPayloadNV", "PAYLOADNV"), ("rayPayloadInEXT", "PAYLOADINEXT"), ("rayPayloadInNV", "PAYLOADINNV"),
        ("hitAttributeEXT", "HITATTREXT"), ("hitAttributeNV", "HITATTRNV"), ("callableDataEXT", "CALLDATAEXT"),
        ("callableDataNV", "CALLDATANV"), ("callableDataInEXT", "CALLDATAINEXT"), ("callableDataInNV", "CALLDATAINNV"),
        ("hitObjectAttributeEXT", "HITOBJECTATTREXT"), ("hitObjectAttributeNV", "HITOBJECTATTRNV"), ("taskNV", "PERTASKNV"),
        ("taskPayloadSharedEXT", "TASKPAYLOADWORKGROUPEXT"), ("__explicitInterpAMD", "EXPLICITINTERPAMD"),
    ];
    IRREGULAR
        .iter()
        .find(|&&(known, _)| known == text)
        .map_or_else(|| text.to_ascii_uppercase(), |&(_, name)| name.into())
}

pub fn classic_number(kind: TokenKind, suffix: Suffix) -> String {
    let ty = match suffix {
        Suffix::None if kind == TokenKind::Integer => "INT".into(),
        Suffix::None => "FLOAT".into(),
        suffix => format!("{suffix:?}").to_ascii_uppercase(),
    };
    ty + "CONSTANT"
}
