cmake_minimum_required(VERSION 3.23)
project(WarpLensExample LANGUAGES CXX)

find_package(WarpLens 0.1 REQUIRED)

add_executable(example example.cpp)
target_link_libraries(example PRIVATE WarpLens::compute)
