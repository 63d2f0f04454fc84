#ifndef SUM_H
#define SUM_H
#define SUM(a, b) \
    ((a) + (b))
const int includedOnce = 1;
#endif
