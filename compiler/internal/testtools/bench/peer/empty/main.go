// Command empty does nothing. No Go program can start and end sooner.
package main

func main() {}
