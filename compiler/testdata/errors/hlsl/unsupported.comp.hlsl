void main() { RayQuery<0> query; } // ERROR "'RayQuery' is not supported"
