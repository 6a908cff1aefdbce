/* The build includes this function's prototype, from src/lib.php, so a definition that differs does not compile. */

/* Sums the first terms of Leibniz's series. */
double my_calculate_pi(int64_t terms)
{
    double sum = 0.0;
    for (int64_t term = 0; term < terms; term++) {
        sum += (term % 2 == 0 ? 4.0 : -4.0) / (2.0 * (double) term + 1.0);
    }
    return sum;
}
