layout(binding = 0) buffer Counter {
    uint total;
};
