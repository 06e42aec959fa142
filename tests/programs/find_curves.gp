\\ The least cofactors depend on the prime modulo 8.
find_kummer("2^40 - 213", "FoundLine");
find_kummer("2^40 - 87", "Line1");
find_kummer("2^40 - 195", "Line5");
find_kummer("2^39 - 241", "Line7");
find_montgomery("2^40 - 213", "Curve3");
find_montgomery(nextprime(3^25), "FoundCurve");
quit();
