\\ Searches for a secure Kummer line, as in section 3 of Nath and Sarkar, or a secure Montgomery curve, and prints
\\ its declaration. It takes the smallest constants for which both cofactors are the least possible.
\\
\\   echo 'find_kummer("2^61 - 1")'     | gp -q examples/find_curve.gp
\\   echo 'find_montgomery("2^61 - 1")' | gp -q examples/find_curve.gp
\\
\\ A second argument names the scheme. Above 200 bits, PARI's seadata package makes counting points much faster.

default(debugmem, 0);
default(parisizemax, 2^31);

\\ The bounds of limbwise::audit.
MAX_EMBEDDING_DEGREE = 10000;
MAX_DISCRIMINANT = 2^20;

has_small_embedding_degree(p, l) =
{
  my(power = Mod(1, l));
  for(k = 1, MAX_EMBEDDING_DEGREE, power *= p; if(power == 1, return(1)));
  0;
}

has_small_discriminant(p, t) =
{
  my(f = factor(4*p - t^2, MAX_DISCRIMINANT), free = 1);
  for(i = 1, #f~, if(f[i, 2] % 2 && !issquare(f[i, 1]), free *= f[i, 1]));
  if(free % 4 == 3, free, 4*free) <= MAX_DISCRIMINANT;
}

\\ [order, cofactor, twist cofactor] if the curve is secure and its cofactors' product is `least`, and otherwise 0.
secure_orders(E, p, least) =
{
  \\ This gives up early if a small odd prime divides either number of points.
  my(n = ellsea(E, -2));
  if(n == 0, return(0));
  my(m = 2*p + 2 - n, h = 2^valuation(n, 2), twist = 2^valuation(m, 2));
  if(h*twist != least || !isprime(n/h) || !isprime(m/twist), return(0));
  if(has_small_embedding_degree(p, n/h) || has_small_embedding_degree(p, m/twist), return(0));
  if(has_small_discriminant(p, p + 1 - n), 0, [n/h, h, twist]);
}

\\ The least u for which x_of(u) is on the curve, and its order divides `multiple` but not the cofactor.
base_point(E, x_of, multiple, cofactor) =
{
  for(u = 2, oo,
    my(x = iferr(x_of(u), e, next), y = ellordinate(E, x));
    if(#y && ellmul(E, [x, y[1]], multiple) == [0] && ellmul(E, [x, y[1]], cofactor) != [0], return(u)));
}

\\ Takes a number, or an expression as text.
read_prime(given) =
{
  my(p = if(type(given) == "t_STR", eval(given), given));
  if(type(p) != "t_INT" || p < 2^32 || !isprime(p), error("give a prime of more than 32 bits, such as \"2^61 - 1\""));
  p;
}

declare(name, curve, base, orders) =
{
  printf("using %s = limbwise::DiffieHellman<\n    %s,\n", name, curve);
  printf("    limbwise::Group{.base = %d, .order = \"0x%x\", .cofactor = %d, .twist_cofactor = %d}>;\n",
         base, orders[1], orders[2], orders[3]);
}

\\ gp reads expressions that limbwise does not, so the declaration spells the prime afresh.
prime_type(p) =
{
  my(bits = #binary(p), c = 2^bits - p);
  Str("limbwise::Prime<\"", if(c < 2^32, Str("2^", bits, " - ", c), strprintf("0x%x", p)), "\">");
}

find_kummer(given, name = "Found") =
{
  my(p = read_prime(given));
  for(a2 = 3, 2^31 - 1, for(b2 = 2, a2 - 1,
    if(gcd(a2, b2) > 1, next);
    my(mu = Mod(a2^2, p) / (a2^2 - b2^2), E = ellinit([0, -1 - mu, 0, mu, 0], p));
    my(orders = secure_orders(E, p, if(p % 8 == 3, 128, p % 8 == 7, 64, 32)));
    if(orders == 0, next);
    my(base = base_point(E, u -> Mod(a2, p) / (a2 - b2*u), orders[1] * orders[2], orders[2]));
    return(declare(name, Str("limbwise::KummerLine<", prime_type(p), ", ", a2, ", ", b2, ">"), base, orders))));
}

\\ An A that is 2 modulo 4 has the fastest ladder.
find_montgomery(given, name = "Found") =
{
  my(p = read_prime(given));
  forstep(A = 6, p - 3, 4,
    my(E = ellinit([0, A, 0, 1, 0], p), orders = secure_orders(E, p, if(p % 4 == 3, 16, 32)));
    if(orders == 0, next);
    my(base = base_point(E, u -> Mod(u, p), orders[1], orders[2]));
    return(declare(name, Str("limbwise::MontgomeryCurve<", prime_type(p), ", ", A, ">"), base, orders)));
}
