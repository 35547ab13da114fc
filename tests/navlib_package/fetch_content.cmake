# The repository is made from the working tree, so the test needs no history and sees uncommitted edits.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)
file(COPY ${SOURCE}/CMakeLists.txt ${SOURCE}/navlib DESTINATION ${WORK}/repository)
# A git hook that runs the tests sets these, and they would aim the commands at its own repository.
foreach(variable GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE)
    unset(ENV{${variable}})
endforeach()
set(git git -C repository -c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false)
run(${git} init --initial-branch=main)
run(${git} add --all)
run(${git} commit --message "Add navlib")

# This game turns exceptions and RTTI off for all that it builds, as engines do.
# A unity build parses the standard headers once, which is most of an unoptimised build.
build_project(${CMAKE_CURRENT_LIST_DIR}/consumer -DWAYPAINT_URL=file://${WORK}/repository
              -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "-DCMAKE_CXX_FLAGS=${FLAGS} ${ENGINE_FLAGS}")
expect_output("^found 4\nneeds 4\nthe path is null\n" ${WORK}/game)
