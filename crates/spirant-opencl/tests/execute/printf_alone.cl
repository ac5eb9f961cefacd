/*!
[config]
clspv_options: -enable-printf

[test]
name: with no other descriptor
kernel_name: alone
arg_in: 0 int 7
prints: seven is 7
!*/

kernel void alone(int x) { printf("seven is %d\n", x); }
