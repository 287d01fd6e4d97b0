/* Included first in each file of the bundle. glibc 2.35 gave these functions new versions, and asking for the first
 * ones keeps the bundle running on 2.34. */
__asm__(".symver hypot, hypot@GLIBC_2.2.5");
__asm__(".symver hypotf, hypotf@GLIBC_2.2.5");
