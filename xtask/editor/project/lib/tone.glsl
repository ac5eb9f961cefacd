float brighten(float level) {
    return level * 2.0;
}
