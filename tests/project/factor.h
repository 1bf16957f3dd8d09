constexpr int factor = 6;
