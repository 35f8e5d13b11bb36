package io.mcx.local.job;

import com.aliyun.odps.mapred.Mapper;
import com.aliyun.odps.mapred.MapperBase;
import com.aliyun.odps.mapred.Reducer;
import com.aliyun.odps.mapred.ReducerBase;
import com.aliyun.odps.utils.ReflectionUtils;
import java.io.IOException;

/** The tasks that the runner sees. Each runs all of the user's task from its {@code setup}. */
public final class Hosts {
  private Hosts() {}

  /** Hosts the mapper of the next split. */
  public static final class MapHost extends MapperBase {
    @Override
    public void setup(Mapper.TaskContext runner) throws IOException {
      JobMain job = JobMain.running();
      Mapper mapper = job.task(runner, Mapper.class, job.conf.getMapperClass());
      Mapper.TaskContext context =
          new HostedContext(
                  job,
                  runner,
                  job.splits.hasNext() ? job.splits.next() : null,
                  runner.getNumReduceTasks() == 0)
              .as(Mapper.TaskContext.class);
      if (mapper instanceof MapperBase) {
        ((MapperBase) mapper).run(context);
        return;
      }
      mapper.setup(context);
      while (context.nextRecord()) {
        mapper.map(context.getCurrentRecordNum(), context.getCurrentRecord(), context);
      }
      mapper.cleanup(context);
    }
  }

  /** Hosts a reducer. */
  public static final class ReduceHost extends ReducerBase {
    @Override
    public void setup(Reducer.TaskContext runner) throws IOException {
      JobMain job = JobMain.running();
      reduceAll(
          job.task(runner, Reducer.class, job.conf.getReducerClass()),
          new HostedContext(job, runner, null, true));
    }
  }

  /** Hosts a combiner. */
  public static final class CombineHost extends ReducerBase {
    @Override
    public void setup(Reducer.TaskContext runner) throws IOException {
      JobMain job = JobMain.running();
      reduceAll(
          ReflectionUtils.newInstance(job.conf.getCombinerClass(), job.conf),
          new HostedContext(job, runner, null, false));
    }
  }

  private static void reduceAll(Reducer reducer, HostedContext hosted) throws IOException {
    Reducer.TaskContext context = hosted.as(Reducer.TaskContext.class);
    if (reducer instanceof ReducerBase) {
      ((ReducerBase) reducer).run(context);
      return;
    }
    reducer.setup(context);
    while (context.nextKeyValue()) {
      reducer.reduce(context.getCurrentKey(), context.getValues(), context);
    }
    reducer.cleanup(context);
  }
}
