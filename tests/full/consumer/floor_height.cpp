// A program of someone else's, built on the installed libraries. It succeeds if the scan has a floor.
#include <cstdio>

#include <libscan/cloud/level.hpp>
#include <libscan/io/read.hpp>

int main(int count, char** arguments) {
    if (count != 2) return 2;
    const scan::Levelling level = scan::find_level(std::get<scan::Cloud>(scan::read_scan(arguments[1]).geometry));
    std::printf("the floor is at %.3f m\n", -level.transform.translation().y());
    return level.has_floor ? 0 : 1;
}
