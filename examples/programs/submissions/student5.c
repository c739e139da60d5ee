#include <stdio.h>

static void hanoi(int n, int source, int target, int spare) {
    if (n == 0) return;
    hanoi(n - 1, source, spare, target);
    printf("%d -> %d\n", source, target);
    hanoi(n - 1, spare, target, source);
}

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    hanoi(n, 1, 3, 2);
}
